package io.staffa.table.internal.join;

import io.staffa.format.internal.spatial.Box;

/** Pairs rows that are within some metres. */
public final class WithinMatcher extends Matcher {
    private final Side rightSide;
    private final double metres;

    public WithinMatcher(Side left, Side right, double metres) {
        Side.requireMeasurable(left, right);
        this.rightSide = right;
        this.metres = metres;
    }

    @Override
    Side around(Box left) {
        return rightSide.narrowed(Reach.around(rightSide, left, metres));
    }

    @Override
    Probe probe(Block left, Block right) {
        BoxTree tree = right.tree(() -> new BoxTree(Space.SPHERE, right));
        double limit = Space.widened(Space.squaredChord(metres));
        Matches candidates = new Matches();
        return (row, matches) -> {
            tree.collect(left, row, limit, candidates);
            for (int i = 0; i < candidates.size(); i++) {
                double distance = left.metres(row, right, candidates.row(i));
                if (distance <= metres) {
                    matches.add(candidates.row(i), distance);
                }
            }
        };
    }
}
