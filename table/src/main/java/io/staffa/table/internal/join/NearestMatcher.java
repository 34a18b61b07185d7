package io.staffa.table.internal.join;

import io.staffa.format.Batch;
import io.staffa.format.GeometryVector;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.spatial.Sphere;
import io.staffa.reader.Result;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each left row with its k nearest. If those in reach take several blocks, one scan ranks their shapes and
 * another gives the winners' columns, so that no row is held while it waits.
 */
public final class NearestMatcher extends Matcher {
    private static final long MOST_RANKED_PAIRS = 1L << 28;
    private static final int MOST_SEARCHED = 10_000;

    private final Side rightSide;
    private final int k;
    private final long blockBytes;
    private final int mostLeftRows;
    private Side inReach;
    private @Nullable Ranking ranking;

    public NearestMatcher(Side left, Side right, int k, long blockBytes) {
        Side.requireMeasurable(left, right);
        this.rightSide = right;
        this.inReach = right;
        this.k = (int) Math.max(1, Math.min(k, right.mostRows()));
        this.blockBytes = blockBytes;
        this.mostLeftRows = (int) (Math.min(MOST_RANKED_PAIRS, blockBytes / Ranking.BYTES_PER_PAIR) / this.k);
        if (mostLeftRows == 0) {
            throw new StaffaException(
                    "The " + k + " nearest of one row do not fit in memory. Ask for fewer, or allow more memory");
        }
    }

    @Override
    int mostLeftRows() {
        return mostLeftRows;
    }

    /** Every left row has k rows within its distance from the block's centre, plus that of the centre's k-th. */
    @Override
    Side reach(Block left) {
        Box box = left.box();
        double x = box.west() / 2 + box.east() / 2;
        double y = box.south() / 2 + box.north() / 2;
        // A search holds its k rows, and repays its cost only if the right is much the larger.
        boolean searched = rightSide.mostRows() > 2L * left.size() && k <= MOST_SEARCHED;
        inReach = searched ? Reach.around(rightSide, box, new Sphere(x, y).mostTo(box) + 1 + kthFrom(x, y)) : rightSide;
        ranking = null;
        return inReach;
    }

    @Override
    Probe probe(Block left, Block right) {
        if (right.isWholeScan()) {
            return new NearestProbe(left, right, k);
        }
        if (ranking == null) {
            ranking = rank(left);
        }
        return ranking.winnersIn(right);
    }

    private Ranking rank(Block left) {
        Ranking ranked = new Ranking(left, k);
        try (Blocks blocks = new Blocks(inReach.withoutColumns(), blockBytes, Integer.MAX_VALUE)) {
            for (Block block = blocks.next(); block != null; block = blocks.next()) {
                ranked.add(block);
            }
        }
        return ranked;
    }

    /** Returns the metres to the k-th nearest row, or to the last if there are fewer. */
    private double kthFrom(double x, double y) {
        String column = rightSide.geometry().name();
        double metres = 0;
        try (Result nearest =
                rightSide.rows().select(column).nearest(column, x, y, k).execute()) {
            for (Batch batch = nearest.nextBatch(); batch != null; batch = nearest.nextBatch()) {
                metres = ((GeometryVector) batch.column(0)).distanceSphere(batch.rowCount() - 1, x, y);
            }
        }
        return metres;
    }
}
