package io.staffa.format.internal;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import java.util.function.Supplier;

/** Cuts a stream of rows into buffers, by the rows alone, so that batch sizes never change a file. */
public final class RowCutter {
    private final int mostRows;
    private final long mostBytes;
    private final long mostZoneBytes;
    private int rows;
    private long bytes;
    private long zoneBytes;

    public RowCutter(int mostRows, long mostBytes) {
        this(mostRows, mostBytes, mostBytes);
    }

    /** Creates a cutter that also ends a buffer as soon as one of its zones has so many bytes. */
    public RowCutter(int mostRows, long mostBytes, long mostZoneBytes) {
        this.mostZoneBytes = mostZoneBytes;
        this.mostRows = mostRows;
        this.mostBytes = mostBytes;
    }

    /** Appends a batch to the current buffer, and calls {@code whenFull} each time that must be emptied or replaced. */
    public void fill(Batch batch, Supplier<Batch> buffer, Runnable whenFull) {
        for (int from = 0; from < batch.rowCount(); ) {
            int count = take(batch, from);
            buffer.get().appendRange(batch, from, count);
            from += count;
            if (rows == mostRows || bytes >= mostBytes || zoneBytes >= mostZoneBytes) {
                rows = 0;
                bytes = 0;
                whenFull.run();
            }
        }
    }

    /** Returns how many rows from {@code from} go into the buffer: up to the one that fills it. */
    private int take(Batch batch, int from) {
        zoneBytes = rows % ZONE_ROWS == 0 ? 0 : zoneBytes;
        long room = Math.min(mostBytes - bytes, mostZoneBytes - zoneBytes);
        int count = Math.min(batch.rowCount() - from, Math.min(mostRows - rows, ZONE_ROWS - rows % ZONE_ROWS));
        long size = sizeOf(batch, from, count);
        if (size >= room) {
            size = 0;
            for (count = 0; size < room; count++) {
                size += sizeOf(batch, from + count, 1);
            }
        }
        rows += count;
        bytes += size;
        zoneBytes += size;
        return count;
    }

    private static long sizeOf(Batch batch, int from, int count) {
        long size = 0;
        for (int column = 0; column < batch.schema().size(); column++) {
            size += batch.column(column).sizeInBytes(from, count);
        }
        return size;
    }
}
