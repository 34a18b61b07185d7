package io.staffa.format.internal.index.tree;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Cut;
import io.staffa.format.internal.filter.LongRanges;
import io.staffa.format.internal.filter.ValueSet;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.index.IndexSite;
import io.staffa.format.internal.index.OrderedIndex;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.stats.Extremes;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.ReadContext;
import java.util.List;
import java.util.stream.IntStream;

/** A static B+ tree of entries, with subtree counts. A probe reads one node of each height, and part of a leaf. */
public class Tree implements OrderedIndex {
    private final Subtree root;
    private final Schema schema;
    private final long valueCount;

    public Tree(ByteReader header, IndexSite site) {
        MalformedException.check(
                site.types().size() <= (site.kind().takesSecondColumn() ? 2 : 1), "the index has too many columns");
        schema = site.entrySchema();
        root = new Subtree(header, site, schema, 0);
        site.checkEntries(size());
        valueCount = size()
                - IntStream.range(0, root.node().size())
                        .mapToLong(root.node().bounds().get(0)::nullCount)
                        .sum();
    }

    protected final Subtree root() {
        return root;
    }

    @Override
    public final long size() {
        return root.first(root.node().size());
    }

    @Override
    public final long valueCount() {
        return valueCount;
    }

    @Override
    public final long positionOf(Cut cut, ReadContext context) {
        return positionOf(cut, root, context);
    }

    @Override
    public final LongRanges positionsOf(ValueSet set, ReadContext context) {
        if (context.source().isRemote()) {
            Condition test = new Condition.InSet(0, 0, set, false);
            OpenNode.foresee(
                    root,
                    (parent, child) -> {
                        Condition residual = test.residual(parent.node().bounds()::get, child);
                        return !residual.isTrue() && !residual.isFalse();
                    },
                    Long.MAX_VALUE,
                    context);
        }
        return OrderedIndex.super.positionsOf(set, context);
    }

    /** Shortened bounds overlap, so more than one child may have to be asked. */
    private static long positionOf(Cut cut, Subtree subtree, ReadContext context) {
        Statistics keys = subtree.node().bounds().get(0);
        long position = subtree.first(0);
        for (int child = 0; child < keys.size() && position == subtree.first(child); child++) {
            if (keys.isAllNull(child) || cut.isAtOrBelow(keys.mins(), child)) {
                break;
            }
            if (!cut.isAtOrBelow(keys.maxes(), child)) {
                position = subtree.first(child + 1) - keys.nullCount(child);
            } else if (subtree.hasLeaves()) {
                position += subtree.leaf(child).positionOf(cut, context);
            } else {
                position = positionOf(cut, subtree.inner(child), context);
            }
        }
        return position;
    }

    @Override
    public final Stretch stretchAt(long position, ReadContext context) {
        Subtree parent = parentOf(position);
        int child = parent.childAt(position);
        return new Stretch(parent.first(child), parent.entries(child, context));
    }

    @Override
    public final Hits find(Condition.InSet condition, ReadContext context) {
        LongRanges positions = positionsOf(condition, context);
        return new Hits(positions.total(), true, found -> {
            OpenNode.foresee(root, (parent, child) -> parent.holdsAny(child, positions), Long.MAX_VALUE, context);
            for (int range = 0; range < positions.size(); range++) {
                for (long next = positions.low(range); next <= positions.high(range); ) {
                    Subtree parent = parentOf(next);
                    int child = parent.childAt(next);
                    long end = Math.min(positions.high(range) + 1, parent.first(child + 1));
                    parent.leaf(child)
                            .mark(
                                    (int) (next - parent.first(child)),
                                    (int) (end - 1 - parent.first(child)),
                                    found,
                                    context);
                    next = end;
                }
            }
        });
    }

    @Override
    public final Check check(ReadContext context) {
        return Check.byFingerprint(() -> verify(root, new Batch(schema), context));
    }

    private Subtree parentOf(long position) {
        Subtree subtree = root;
        while (!subtree.hasLeaves()) {
            subtree = subtree.inner(subtree.childAt(position));
        }
        return subtree;
    }

    /** Checks a subtree's order and bounds, and returns the fingerprint of its entries. */
    private long verify(Subtree subtree, Batch previous, ReadContext context) {
        List<Statistics> bounds = subtree.node().bounds();
        RowOrder order = new RowOrder(new int[] {0, schema.size() - 1}, new boolean[2]);
        subtree.foreseeAll(context);
        long fingerprint = 0;
        for (int child = 0; child < subtree.node().size(); child++) {
            if (!subtree.hasLeaves()) {
                Subtree inner = subtree.inner(child);
                for (int column = 0; column < bounds.size(); column++) {
                    bounds.get(column).checkUnion(child, inner.node().bounds().get(column));
                }
                fingerprint += verify(inner, previous, context);
                continue;
            }
            Batch entries = subtree.entries(child, context);
            for (int column = 0; column < bounds.size(); column++) {
                bounds.get(column).check(child, Extremes.of(entries.column(column), 0, entries.rowCount()));
            }
            MalformedException.check(
                    order.isSorted(entries) && (previous.rowCount() == 0 || order.compare(previous, 0, entries, 0) < 0),
                    "the index is out of order");
            previous.clear();
            previous.appendRange(entries, entries.rowCount() - 1, 1);
            fingerprint += Entries.fingerprint(entries);
        }
        return fingerprint;
    }
}
