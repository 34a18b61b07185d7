package io.staffa.format.internal.index.boxes;

import io.staffa.format.GeometryVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Verdict;
import io.staffa.format.internal.index.RowSet;
import io.staffa.format.internal.index.tree.OpenNode;
import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.stats.Level;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.ReadContext;
import io.staffa.format.internal.value.FloatCodes;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One walk of a tree, which counts the rows that may match, and marks them if given a set. */
final class BoxSearch {
    /** For a column's position in the file, its place in the tree. */
    private final int[] places;

    private final @Nullable RowSet found;
    private final ReadContext context;
    private long leavesLeft;
    private long count;
    private boolean exact = true;

    BoxSearch(List<Integer> columns, long mostLeaves, @Nullable RowSet found, ReadContext context) {
        this.places = new int[Collections.max(columns) + 1];
        for (int place = 0; place < columns.size(); place++) {
            places[columns.get(place)] = place;
        }
        this.leavesLeft = mostLeaves;
        this.found = found;
        this.context = context;
    }

    static List<Condition> termsOf(Condition junction) {
        return junction instanceof Condition.Any any ? any.terms() : junction.conjuncts();
    }

    long count() {
        return count;
    }

    boolean isExact() {
        return exact;
    }

    /** Returns false if it gave up, having too many leaves to test. */
    boolean run(BoxNode root, Condition condition) {
        OpenNode.foresee(
                root,
                (parent, child) -> {
                    Condition residual =
                            condition.residual(column -> parent.node.bounds().get(places[column]), child);
                    return !residual.isFalse() && (found != null || !residual.isTrue());
                },
                leavesLeft,
                context);
        return visit(root, condition);
    }

    private boolean visit(BoxNode parent, Condition condition) {
        List<Statistics> bounds = parent.node.bounds();
        Level level = column -> bounds.get(places[column]);
        for (int child = 0; child < parent.node.size(); child++) {
            Condition residual = condition.residual(level, child);
            if (residual.isFalse()) {
                continue;
            }
            if (found == null && residual.isTrue()) {
                count += parent.count(child);
            } else if (!parent.hasLeaves()) {
                if (!visit(parent.inner(child), residual)) {
                    return false;
                }
            } else if (--leavesLeft < 0) {
                return false;
            } else {
                visit(parent.leaf(child, context), residual);
            }
        }
        return true;
    }

    private void visit(BoxLeaf leaf, Condition condition) {
        LongVector rows = leaf.rows();
        if (condition instanceof Condition.InRegion test
                && test.pointsOnly()
                && !leaf.column(places[test.x()]).mayHaveNulls()) {
            visitPoints(leaf, test);
            return;
        }
        for (int entry = 0; entry < rows.size(); entry++) {
            Verdict verdict = test(leaf, entry, condition);
            if (verdict != Verdict.NONE) {
                exact &= verdict == Verdict.ALL;
                take(rows, entry);
            }
        }
    }

    private void visitPoints(BoxLeaf leaf, Condition.InRegion test) {
        LongVector rows = leaf.rows();
        long[] xs = leaf.column(places[test.x()]).values();
        long[] ys = leaf.column(places[test.x() + GeometryVector.Y]).values();
        for (int entry = 0; entry < rows.size(); entry++) {
            if (test.region().matches(FloatCodes.toDouble(xs[entry]), FloatCodes.toDouble(ys[entry]))
                    == test.expected()) {
                take(rows, entry);
            }
        }
    }

    private void take(LongVector rows, int entry) {
        count++;
        if (found != null) {
            found.add(rows.longAt(entry));
        }
    }

    /** Returns ALL if an entry's row matches, NONE if it does not, and SOME if only the row can tell. */
    private Verdict test(BoxLeaf leaf, int entry, Condition condition) {
        if (condition instanceof Condition.InSet test) {
            LongVector values = leaf.column(places[test.column()]);
            return of(values.isNull(entry) ? test.nullMatches() : test.set().contains(values, entry));
        }
        if (condition instanceof Condition.InRegion test) {
            return testShape(leaf, entry, test);
        }
        Verdict neutral = of(condition instanceof Condition.All);
        Verdict whole = neutral;
        List<Condition> terms = termsOf(condition);
        for (int i = 0; i < terms.size(); i++) {
            Verdict verdict = test(leaf, entry, terms.get(i));
            if (verdict == Verdict.SOME) {
                whole = verdict;
            } else if (verdict != neutral) {
                return verdict;
            }
        }
        return whole;
    }

    private Verdict testShape(BoxLeaf leaf, int entry, Condition.InRegion test) {
        LongVector xs = leaf.column(places[test.x()]);
        if (xs.isNull(entry)) {
            // An entry does not tell NULL from empty.
            return test.emptyMatches() ? Verdict.SOME : Verdict.NONE;
        }
        double x = xs.doubleAt(entry);
        double y = leaf.column(places[test.x() + GeometryVector.Y]).doubleAt(entry);
        LongVector easts = leaf.column(places[test.x() + GeometryVector.X_MAX]);
        if (easts.isNull(entry)) {
            return of(test.region().matches(x, y) == test.expected());
        }
        double north = leaf.column(places[test.x() + GeometryVector.Y_MAX]).doubleAt(entry);
        Verdict verdict = test.region().covers(new Box(x, y, easts.doubleAt(entry), north));
        return verdict == Verdict.SOME ? verdict : of((verdict == Verdict.ALL) == test.expected());
    }

    private static Verdict of(boolean matches) {
        return matches ? Verdict.ALL : Verdict.NONE;
    }
}
