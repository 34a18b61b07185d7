package io.staffa.writer.internal;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;

/** Decides where a buffer of rows ends, from the rows alone, so that batch sizes never change a file. */
final class RowCutter {
    private final int mostRows;
    private final long mostBytes;
    private int rows;
    private long bytes;

    RowCutter(int mostRows, long mostBytes) {
        this.mostRows = mostRows;
        this.mostBytes = mostBytes;
    }

    /** Returns how many rows from {@code from} go into the buffer: up to the one that fills it. */
    int take(Batch batch, int from) {
        int count = Math.min(batch.rowCount() - from, Math.min(mostRows - rows, 4 * ZONE_ROWS));
        long size = sizeOf(batch, from, count);
        if (bytes + size >= mostBytes) {
            size = 0;
            for (count = 0; bytes + size < mostBytes; count++) {
                size += sizeOf(batch, from + count, 1);
            }
        }
        rows += count;
        bytes += size;
        return count;
    }

    boolean isFull() {
        return rows == mostRows || bytes >= mostBytes;
    }

    void reset() {
        rows = 0;
        bytes = 0;
    }

    static long sizeOf(Batch batch, int from, int count) {
        long size = (long) Long.BYTES * count * batch.schema().size();
        for (int column = 0; column < batch.schema().size(); column++) {
            size += batch.column(column) instanceof BytesVector text ? text.totalLength(from, count) : 0;
        }
        return size;
    }
}
