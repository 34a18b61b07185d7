package io.staffa.reader.internal.rows;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Cut;
import io.staffa.format.internal.filter.LongRanges;
import io.staffa.format.internal.filter.ValueSet;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.index.OrderedIndex;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.stream.ReadContext;
import io.staffa.reader.internal.scan.CoveringIndexes;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Scanner;
import io.staffa.reader.internal.source.DeletedRows;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The matching entries of an ordered index, in either direction. Ties come in file order both ways, and NULL last. */
final class IndexWalk {
    private static final RowOrder DESCENDING = new RowOrder(new int[] {0}, new boolean[] {true});

    private record Span(long from, long to, boolean backwards) {}

    private final OrderedIndex index;
    private final DeletedRows deleted;
    private final ReadContext context;
    private final Deque<Span> spans = new ArrayDeque<>();
    private OrderedIndex.@Nullable Stretch stretch;

    private IndexWalk(
            OrderedIndex index,
            DeletedRows deleted,
            Condition.@Nullable InSet filter,
            boolean descending,
            ReadContext context) {
        this.index = index;
        this.deleted = deleted;
        this.context = context;
        LongRanges values = index.positionsOf(filter == null ? ValueSet.EVERYTHING : filter.set(), context);
        for (int i = 0; i < values.size(); i++) {
            int range = descending ? values.size() - 1 - i : i;
            spans.add(new Span(values.low(range), values.high(range) + 1, descending));
        }
        if (filter == null || filter.nullMatches()) {
            spans.add(new Span(index.valueCount(), index.size(), false));
        }
    }

    /** Returns the walk of an index that holds both the order and the filter of a query on one split, if there is one. */
    static @Nullable IndexWalk of(Execution execution, RowOrder order) {
        if (order.size() != 1 || execution.candidates().length != 1) {
            return null;
        }
        Scanner scanner = execution.scanner();
        DeletedRows deleted = scanner.enter(execution.candidates()[0]).split().deleted();
        OrderedIndex index =
                CoveringIndexes.find(execution, scanner, OrderedIndex.class, order.columns()[0], 0, "for the order");
        return index == null
                ? null
                : new IndexWalk(
                        index,
                        deleted,
                        CoveringIndexes.coveredFilter(scanner),
                        order.descending()[0],
                        scanner.workspace().context());
    }

    /** Returns the next entries, never none, or null at the end. */
    @Nullable
    Batch next() {
        for (Span span = spans.poll(); span != null; span = spans.poll()) {
            Batch entries = span.from >= span.to ? null : span.backwards ? takeLast(span) : takeFirst(span);
            if (entries != null && entries.rowCount() > 0) {
                return entries;
            }
        }
        return null;
    }

    private Batch takeFirst(Span span) {
        OrderedIndex.Stretch leaf = stretchAt(span.from);
        long end = Math.min(span.to, leaf.end());
        spans.addFirst(new Span(end, span.to, false));
        return copy(leaf, span.from, end);
    }

    /** Takes the whole keys at the end of a span. A key that fills its stretch is put back, to be walked forwards. */
    private @Nullable Batch takeLast(Span span) {
        OrderedIndex.Stretch leaf = stretchAt(span.to - 1);
        ColumnVector keys = leaf.entries().column(0);
        long from = Math.max(span.from, leaf.first());
        // The stretch's first key may have begun in the one before.
        while (leaf.first() > span.from && from < span.to && keys.compare((int) (from - leaf.first()), keys, 0) == 0) {
            from++;
        }
        if (from == span.to) {
            long keyStart = Math.max(span.from, Math.min(leaf.first(), index.positionOf(Cut.below(keys, 0), context)));
            spans.addFirst(new Span(span.from, keyStart, true));
            spans.addFirst(new Span(keyStart, span.to, false));
            return null;
        }
        spans.addFirst(new Span(span.from, from, true));
        Batch ascending = copy(leaf, from, span.to);
        Batch descending = new Batch(ascending.schema());
        descending.appendRows(ascending, DESCENDING.sort(ascending), 0, ascending.rowCount());
        return descending;
    }

    private OrderedIndex.Stretch stretchAt(long position) {
        if (stretch == null || position < stretch.first() || position >= stretch.end()) {
            stretch = index.stretchAt(position, context);
        }
        return stretch;
    }

    private Batch copy(OrderedIndex.Stretch leaf, long from, long to) {
        LongVector rows = Entries.rows(leaf.entries());
        int[] live = IntStream.range((int) (from - leaf.first()), (int) (to - leaf.first()))
                .filter(entry -> !deleted.contains(rows.longAt(entry)))
                .toArray();
        return RowOrder.pick(leaf.entries(), live, live.length);
    }
}
