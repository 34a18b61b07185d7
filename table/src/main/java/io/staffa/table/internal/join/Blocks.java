package io.staffa.table.internal.join;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.GeometryVector;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import org.jspecify.annotations.Nullable;

/** Cuts a scan of one side into blocks that fit in memory. */
final class Blocks implements AutoCloseable {
    /** Keeps every array of a block well within what an int can index. */
    private static final long MOST_BYTES = 1L << 30;

    private static final int TREE_BYTES_PER_ROW = 96;
    private static final int PREPARED_BYTES_PER_SHAPE = 512;
    private static final int PREPARED_BYTES_PER_WKB_BYTE = 10;

    private final Side side;
    private final Result result;
    private final long blockBytes;
    private final int blockRows;
    private @Nullable Batch pending;
    private int taken;
    private long rowsRead;
    private boolean ended;

    Blocks(Side side, long blockBytes, int blockRows) {
        this.side = side;
        this.blockBytes = Math.min(blockBytes, MOST_BYTES);
        this.blockRows = blockRows;
        this.result = side.read();
    }

    /** Returns the next block, which has a row at least, or null at the end. */
    @Nullable
    Block next() {
        Batch rows = new Batch(result.schema());
        long room = blockBytes;
        for (Batch source = pending(); source != null && rows.rowCount() < blockRows; source = pending()) {
            int count = Math.min(source.rowCount() - taken, blockRows - rows.rowCount());
            long bytes = weight(source, count);
            while (bytes > room && count > 1) {
                count /= 2;
                bytes = weight(source, count);
            }
            if (bytes > room && rows.rowCount() > 0) {
                break;
            }
            rows.appendRange(source, taken, count);
            taken += count;
            room -= bytes;
        }
        rowsRead += rows.rowCount();
        return rows.rowCount() == 0 ? null : new Block(side, rows, rowsRead - rows.rowCount(), ended);
    }

    /** As {@link #next}, but one batch of the scan as it is, which is valid until the next call. */
    @Nullable
    Block nextUncopied() {
        Batch rows = result.nextBatch();
        if (rows == null) {
            return null;
        }
        rowsRead += rows.rowCount();
        return new Block(side, rows, rowsRead - rows.rowCount(), false);
    }

    ScanStats stats() {
        return result.stats();
    }

    @Override
    public void close() {
        result.close();
    }

    private @Nullable Batch pending() {
        if (!ended && (pending == null || taken == pending.rowCount())) {
            pending = result.nextBatch();
            taken = 0;
            ended = pending == null;
        }
        return pending;
    }

    /** Estimates the memory of the next rows once they are in a tree, and their shapes are decoded and indexed. */
    private long weight(Batch source, int count) {
        long bytes = (long) count * TREE_BYTES_PER_ROW;
        for (int column = 0; column < source.schema().size(); column++) {
            bytes += source.column(column).sizeInBytes(taken, count);
        }
        GeometryVector shapes = (GeometryVector) source.column(0);
        int[] lengths = ((BytesVector) shapes.fields().get(GeometryVector.WKB)).lengths();
        for (int row = taken; row < taken + count; row++) {
            if (!shapes.isPoint(row)) {
                bytes += PREPARED_BYTES_PER_SHAPE + (long) lengths[row] * PREPARED_BYTES_PER_WKB_BYTE;
            }
        }
        return bytes;
    }
}
