package io.staffa.table.internal.join;

import io.staffa.format.StaffaException;
import io.staffa.format.internal.spatial.Box;

/** Pairs rows whose shapes share a point. */
public final class IntersectionMatcher extends Matcher {
    private final Side rightSide;

    public IntersectionMatcher(Side left, Side right) {
        if (!left.geometry().type().equals(right.geometry().type())) {
            throw new StaffaException("The left side is " + left.geometry().type() + " and the right "
                    + right.geometry().type() + ". A join needs both in one coordinate system");
        }
        this.rightSide = right;
    }

    @Override
    boolean measures() {
        return false;
    }

    @Override
    Side around(Box left) {
        return Reach.touching(rightSide, left);
    }

    @Override
    Probe probe(Block left, Block right) {
        BoxTree tree = right.tree(() -> new BoxTree(Space.PLANE, right));
        Matches candidates = new Matches();
        return (row, matches) -> {
            tree.collect(left, row, 0, candidates);
            for (int i = 0; i < candidates.size(); i++) {
                if (intersect(left, row, right, candidates.row(i))) {
                    matches.add(candidates.row(i), 0);
                }
            }
        };
    }

    private static boolean intersect(Block one, int row, Block other, int otherRow) {
        if (!one.isPoint(row)) {
            return other.isPoint(otherRow)
                    ? intersect(other, otherRow, one, row)
                    : one.shape(row).intersects(other.shape(otherRow).geometry());
        }
        double x = one.shapes().x(row);
        double y = one.shapes().y(row);
        return other.isPoint(otherRow)
                ? x == other.shapes().x(otherRow) && y == other.shapes().y(otherRow)
                : other.shape(otherRow).intersects(x, y);
    }
}
