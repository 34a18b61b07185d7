package io.staffa.format.internal.stream;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.internal.encoding.Masks;
import io.staffa.format.internal.sort.RadixSort;

/**
 * Some rows of one zone, in ascending order. A filter leaves them as a bitmap, which becomes a list of rows if few
 * survive, or of runs if nearly all do. Mutable, so that a scan reuses one.
 */
public final class Selection {
    /** The positions of a whole zone, for reading only. */
    public static final int[] EVERY_ROW = RadixSort.identity(ZONE_ROWS);
    /** With at most one row in this many dropped, copying the runs between them beats picking rows. */
    private static final int ROWS_PER_GAP = 24;

    private final int[] rows = new int[ZONE_ROWS];
    private final long[] bits = new long[ZONE_ROWS / Long.SIZE];
    private final int[] gaps = new int[ZONE_ROWS / ROWS_PER_GAP + 1];
    private boolean rowsAreListed;
    private boolean gapsAreListed;
    private int zone;
    private int zoneRows;
    private int count;
    private int lastZoneAhead;
    private long version;

    /** Selects a whole zone. {@code lastZoneAhead} ends the run of zones that may be read next. */
    public Selection selectAll(int zone, int zoneRows, int lastZoneAhead) {
        this.zone = zone;
        this.zoneRows = zoneRows;
        this.lastZoneAhead = lastZoneAhead;
        return narrowTo(zoneRows);
    }

    /** Returns the array to fill before {@link #narrowTo}. */
    public int[] buffer() {
        return rows;
    }

    /** Selects the first {@code count} rows of the buffer. */
    public Selection narrowTo(int count) {
        this.count = count;
        rowsAreListed = true;
        gapsAreListed = false;
        version++;
        return this;
    }

    /** Drops the selected rows whose entry in the mask is rejected. */
    public void keep(int[] mask) {
        boolean all = isAll();
        int kept = all ? Masks.toBits(mask, count, bits) : Masks.keep(mask, count, rows());
        if (kept == count) {
            return;
        }
        narrowTo(kept);
        rowsAreListed = !all;
        if (all && zoneRows == ZONE_ROWS && ZONE_ROWS - kept < gaps.length) {
            gaps[list(-1, gaps)] = ZONE_ROWS;
            gapsAreListed = true;
        }
    }

    /** Returns the rows' positions in the zone, for reading only. */
    public int[] rows() {
        if (isAll()) {
            return EVERY_ROW;
        }
        if (!rowsAreListed) {
            list(0, rows);
            rowsAreListed = true;
        }
        return rows;
    }

    /** Returns whether so few rows are dropped that {@link #closeGaps} applies. */
    boolean hasLongRuns() {
        return gapsAreListed;
    }

    /** Moves the selected values of a whole zone to its start, run by run. */
    void closeGaps(long[] values) {
        for (int gap = 0; gaps[gap] < ZONE_ROWS; gap++) {
            System.arraycopy(values, gaps[gap] + 1, values, gaps[gap] - gap, gaps[gap + 1] - gaps[gap] - 1);
        }
    }

    public boolean isAll() {
        return count == zoneRows;
    }

    public int zone() {
        return zone;
    }

    public int count() {
        return count;
    }

    public int lastZoneAhead() {
        return lastZoneAhead;
    }

    /** Returns a number that changes whenever the selection does. */
    public long version() {
        return version;
    }

    /** Lists the set bits, or with an {@code invert} of -1 the clear ones, and returns how many they are. */
    private int list(long invert, int[] out) {
        int listed = 0;
        for (int word = 0; word < bits.length; word++) {
            for (long rest = bits[word] ^ invert; rest != 0; rest &= rest - 1) {
                out[listed++] = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
            }
        }
        return listed;
    }
}
