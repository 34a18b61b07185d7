package io.staffa.format.internal.stream;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.internal.encoding.Masks;
import io.staffa.format.internal.sort.RadixSort;

/** Some rows of one zone, in ascending order. Mutable, so that a scan reuses one. */
public final class Selection {
    private static final int[] EVERY_ROW = RadixSort.identity(ZONE_ROWS);

    private final int[] rows = new int[ZONE_ROWS];
    private int zone;
    private int zoneRows;
    private int count;
    private int lastZoneAhead;
    private long version;

    /** Selects a whole zone. {@code lastZoneAhead} ends the run of zones that may be read next. */
    public Selection selectAll(int zone, int zoneRows, int lastZoneAhead) {
        this.zone = zone;
        this.zoneRows = zoneRows;
        this.count = zoneRows;
        this.lastZoneAhead = lastZoneAhead;
        version++;
        return this;
    }

    /** Returns the array to fill before {@link #narrowTo}. */
    public int[] buffer() {
        return rows;
    }

    /** Selects the first {@code count} rows of the buffer. */
    public Selection narrowTo(int count) {
        this.count = count;
        version++;
        return this;
    }

    /** Drops the selected rows whose entry in the mask is rejected. */
    public void keep(int[] mask) {
        int kept = isAll() ? Masks.survivors(mask, count, rows) : Masks.keep(mask, count, rows);
        if (kept != count) {
            narrowTo(kept);
        }
    }

    /** Returns the rows' positions in the zone, for reading only. */
    public int[] rows() {
        return isAll() ? EVERY_ROW : rows;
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
}
