package io.staffa.table.internal.join;

import io.staffa.format.StaffaException;
import io.staffa.format.internal.spatial.Box;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each left row with its k nearest. If those in reach take several blocks, one scan ranks their shapes and
 * another gives the winners' columns, so that no row is held while it waits.
 */
public final class NearestMatcher extends Matcher {
    private static final long MOST_RANKED_PAIRS = 1L << 28;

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

    @Override
    Side around(Box left) {
        return rightSide.narrowed(Reach.ofNearest(rightSide, left, k));
    }

    @Override
    Side reach(Block left) {
        // A search repays its cost only if the right is much the larger.
        boolean searched = rightSide.mostRows() > 2L * left.size();
        inReach = searched ? around(left.box()) : rightSide;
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
}
