package io.staffa.table.internal.join;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a join: each block of the left against each block of the right in its reach. A right side that is much the smaller, and fits one block, is held while the left streams past. */
public final class JoinResult implements Result {
    private static final int BATCH_ROWS = 4096;
    private static final long BATCH_BYTES = 4 << 20;
    private static final int MOST_HELD_ROWS = 1 << 16;
    private static final int LEAST_LEFT_ROWS_PER_HELD_ROW = 4;

    private final Matcher matcher;
    private final long blockBytes;
    private final Batch output;
    private final Blocks leftBlocks;
    private final Matches matches = new Matches();
    private final int[] leftRows = new int[BATCH_ROWS];
    private final int[] rightRows = new int[BATCH_ROWS];
    private @Nullable Block held;
    private @Nullable Block left;
    private @Nullable Blocks rightBlocks;
    private @Nullable Pairing pairing;
    private int leftRow;
    private int nextMatch;
    private long rowsReturned;
    private ScanStats ended = new ScanStats(0, 0, 0, 0, 0, 0, List.of(), List.of());
    private boolean closed;

    private record Pairing(Block left, Block right, Matcher.Probe probe, int batchRows) {}

    public JoinResult(Side left, Side right, Matcher matcher, long blockBytes) {
        this.matcher = matcher;
        this.blockBytes = blockBytes;
        this.output =
                new Batch(PairColumns.of(left, right, matcher.measures() ? List.of(PairColumns.DISTANCE) : List.of()));
        if (right.mostRows() <= Math.min(MOST_HELD_ROWS, left.mostRows() / LEAST_LEFT_ROWS_PER_HELD_ROW)) {
            try (Blocks blocks = new Blocks(right, blockBytes, Integer.MAX_VALUE)) {
                Block first = blocks.next();
                held = first != null && first.isWholeScan() ? first : null;
                count(blocks.stats());
            }
        }
        this.leftBlocks = new Blocks(left, blockBytes, matcher.mostLeftRows());
    }

    @Override
    public Schema schema() {
        return output.schema();
    }

    @Override
    public @Nullable Batch nextBatch() {
        output.clear();
        while (!closed) {
            if (pairing != null && fill(pairing)) {
                rowsReturned += output.rowCount();
                return output;
            }
            nextPairing();
        }
        return null;
    }

    @Override
    public ScanStats stats() {
        return ended;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            pairing = null;
            try {
                endLeftBlock();
            } finally {
                end(leftBlocks);
            }
        }
    }

    /** Moves on by one block of either side, or closes. */
    private void nextPairing() {
        pairing = null;
        if (left == null || rightBlocks == null) {
            left = held == null ? leftBlocks.next() : leftBlocks.nextUncopied();
            if (left == null) {
                close();
                return;
            }
            if (held != null) {
                pair(left, held);
                return;
            }
            rightBlocks = new Blocks(matcher.reach(left), blockBytes, Integer.MAX_VALUE);
        }
        Block right = rightBlocks.next();
        if (right == null) {
            endLeftBlock();
            return;
        }
        pair(left, right);
    }

    private void pair(Block left, Block right) {
        long fitting = BATCH_BYTES / (left.mostRowBytes() + right.mostRowBytes() + Double.BYTES);
        pairing = new Pairing(left, right, matcher.probe(left, right), (int) Math.min(BATCH_ROWS, fitting + 1));
        leftRow = -1;
    }

    /** Fills the output with the next pairs of two blocks, and returns whether there were any. */
    private boolean fill(Pairing blocks) {
        LongVector distances = matcher.measures() ? output.longs(schema().size() - 1) : null;
        int count = 0;
        while (count < blocks.batchRows) {
            if (nextMatch < matches.size()) {
                leftRows[count] = leftRow;
                rightRows[count++] = matches.row(nextMatch);
                if (distances != null) {
                    distances.appendDouble(matches.distance(nextMatch));
                }
                nextMatch++;
            } else if (leftRow + 1 < blocks.left.size()) {
                matches.truncate(0);
                nextMatch = 0;
                blocks.probe.match(++leftRow, matches);
            } else {
                break;
            }
        }
        int position = 0;
        for (ColumnVector column : blocks.left.columns()) {
            output.column(position++).appendRows(column, leftRows, 0, count);
        }
        for (ColumnVector column : blocks.right.columns()) {
            output.column(position++).appendRows(column, rightRows, 0, count);
        }
        return count > 0;
    }

    private void endLeftBlock() {
        Blocks blocks = rightBlocks;
        left = null;
        rightBlocks = null;
        if (blocks != null) {
            end(blocks);
        }
    }

    private void end(Blocks blocks) {
        try (blocks) {
            count(blocks.stats());
        }
    }

    private void count(ScanStats scan) {
        ended = new ScanStats(
                ended.blockletsTotal() + scan.blockletsTotal(),
                ended.blockletsRead() + scan.blockletsRead(),
                ended.zonesTotal() + scan.zonesTotal(),
                ended.zonesRead() + scan.zonesRead(),
                ended.zonesFromMetadata() + scan.zonesFromMetadata(),
                rowsReturned,
                List.of(),
                List.of());
    }
}
