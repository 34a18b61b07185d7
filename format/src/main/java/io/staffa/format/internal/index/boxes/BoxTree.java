package io.staffa.format.internal.index.boxes;

import io.staffa.format.Batch;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.stats.Extremes;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.ReadContext;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A static tree whose nodes hold each child's count of rows and its bounds in every column. */
public final class BoxTree implements Index {
    /** A leaf is tested twice: to count, and to mark. */
    private static final int NANOS_PER_LEAF = 4000;

    private final BoxNode root;

    BoxTree(BoxNode root) {
        this.root = root;
    }

    /** Returns whether a tree over some columns holds all that a condition tests. */
    static boolean answers(Condition condition, List<Integer> columns) {
        if (condition instanceof Condition.InSet test) {
            return columns.contains(test.column());
        }
        if (condition instanceof Condition.InRegion test) {
            return columns.containsAll(BoxIndexKind.partsFrom(test.x()));
        }
        if (!(condition instanceof Condition.All || condition instanceof Condition.Any)) {
            return false;
        }
        for (Condition term : BoxSearch.termsOf(condition)) {
            if (!answers(term, columns)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public @Nullable Hits find(Condition condition, List<Integer> columns, double mostNanos, ReadContext context) {
        BoxSearch counted = new BoxSearch(columns, (long) (mostNanos / NANOS_PER_LEAF), null, context);
        if (!counted.run(root, condition)) {
            return null;
        }
        return new Hits(counted.count(), counted.isExact(), found -> {
            try {
                new BoxSearch(columns, Long.MAX_VALUE, found, context).run(root, condition);
            } catch (IndexOutOfBoundsException e) {
                throw root.site.fault(e);
            }
        });
    }

    @Override
    public @Nullable Hits find(Condition.InSet condition, ReadContext context) {
        return find(condition, List.of(condition.column()), Double.POSITIVE_INFINITY, context);
    }

    @Override
    public Check check(ReadContext context) {
        return Check.byFingerprint(() -> verify(root, context));
    }

    /** Checks a subtree's bounds, and returns the fingerprint of its entries. */
    private static long verify(BoxNode parent, ReadContext context) {
        List<Statistics> bounds = parent.node.bounds();
        if (context.source().isRemote()) {
            context.foresee(IntStream.range(0, parent.node.size())
                    .mapToObj(parent.node::child)
                    .toList());
        }
        long fingerprint = 0;
        for (int child = 0; child < parent.node.size(); child++) {
            if (parent.hasLeaves()) {
                Batch entries = parent.entries(child, context);
                for (int column = 0; column < bounds.size(); column++) {
                    bounds.get(column).check(child, Extremes.of(entries.column(column), 0, entries.rowCount()));
                }
                fingerprint += Entries.fingerprint(entries);
            } else {
                BoxNode inner = parent.inner(child);
                for (int column = 0; column < bounds.size(); column++) {
                    bounds.get(column).checkUnion(child, inner.node.bounds().get(column));
                }
                fingerprint += verify(inner, context);
            }
        }
        return fingerprint;
    }
}
