package io.staffa.format.internal.index.treap;

import io.staffa.format.Batch;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.filter.LongRanges;
import io.staffa.format.internal.index.IndexSite;
import io.staffa.format.internal.index.RankingIndex;
import io.staffa.format.internal.index.tree.Subtree;
import io.staffa.format.internal.index.tree.Tree;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.ReadContext;
import java.util.PriorityQueue;

/** Searches a tree best first by the bounds of its second column. */
final class Treap extends Tree implements RankingIndex {
    Treap(ByteReader header, IndexSite site) {
        super(header, site);
    }

    private record Branch(Subtree parent, int child) {
        Statistics bounds() {
            return parent.node().bounds().get(1);
        }
    }

    @Override
    public void rank(LongRanges positions, boolean descending, Ranking ranking, ReadContext context) {
        PriorityQueue<Branch> heap = new PriorityQueue<>((a, b) -> compare(a, b, descending));
        addChildren(root(), positions, heap);
        for (Branch best = heap.poll(); best != null && ranking.wants(best.bounds(), best.child); best = heap.poll()) {
            if (!best.parent.hasLeaves()) {
                addChildren(best.parent.inner(best.child), positions, heap);
                continue;
            }
            Batch entries = best.parent.entries(best.child, context);
            long first = best.parent.first(best.child);
            long end = first + entries.rowCount();
            for (int range = positions.firstNotBelow(first);
                    range < positions.size() && positions.low(range) < end;
                    range++) {
                long from = Math.max(first, positions.low(range));
                ranking.offer(entries, (int) (from - first), (int) (Math.min(end, positions.high(range) + 1) - from));
            }
        }
    }

    private static void addChildren(Subtree subtree, LongRanges positions, PriorityQueue<Branch> heap) {
        for (int child = 0; child < subtree.node().size(); child++) {
            if (subtree.holdsAny(child, positions)) {
                heap.add(new Branch(subtree, child));
            }
        }
    }

    private static int compare(Branch a, Branch b, boolean descending) {
        boolean aIsNull = a.bounds().isAllNull(a.child);
        boolean bIsNull = b.bounds().isAllNull(b.child);
        if (aIsNull || bIsNull) {
            return Boolean.compare(aIsNull, bIsNull);
        }
        return descending
                ? b.bounds().maxes().compare(b.child, a.bounds().maxes(), a.child)
                : a.bounds().mins().compare(a.child, b.bounds().mins(), b.child);
    }
}
