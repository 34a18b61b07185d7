package io.staffa.format.internal.index.quadtree;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.index.IndexBuilder;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.index.boxes.BoxTreeWriter;
import io.staffa.format.internal.io.Extent;
import org.jspecify.annotations.Nullable;

/** Cuts entries that come in order of their paths into leaves, at the borders of the largest cells. */
final class CellCutter implements IndexBuilder {
    private static final int LEAF = BoxTreeWriter.LEAF_ENTRIES;
    /** Cells with fewer entries share a leaf with their neighbours. */
    private static final int FEWEST_ENTRIES = LEAF / 4;

    private final BoxTreeWriter tree;
    private final Batch leaf;
    private @Nullable Batch left;
    private int seam;

    CellCutter(Schema entries, IndexOutput out) {
        this.tree = new BoxTreeWriter(entries, out);
        this.leaf = new Batch(entries);
    }

    @Override
    public void add(Batch entries) {
        Batch all = left == null ? new Batch(entries.schema()) : left;
        all.appendRange(entries, 0, entries.rowCount());
        int from = 0;
        while (all.rowCount() - from > LEAF) {
            int end = from + LEAF;
            int coarsest = seamBefore(all, end);
            for (int entry = end - 1; entry >= from + FEWEST_ENTRIES; entry--) {
                int here = seamBefore(all, entry);
                if (here > coarsest) {
                    coarsest = here;
                    end = entry;
                }
            }
            writeLeaf(all, from, end);
            seam = coarsest;
            from = end;
        }
        left = new Batch(entries.schema());
        left.appendRange(all, from, all.rowCount() - from);
    }

    @Override
    public Extent finish() {
        if (left != null && left.rowCount() > 0) {
            writeLeaf(left, 0, left.rowCount());
        }
        return tree.finish();
    }

    private void writeLeaf(Batch all, int from, int end) {
        leaf.clear();
        for (int column = 0; column < leaf.schema().size(); column++) {
            leaf.column(column).appendRange(all.column(QuadtreeIndexKind.PATH_COLUMNS + column), from, end - from);
        }
        tree.addLeaf(leaf, seam);
    }

    /** Returns how many bits of an entry's path follow those that it shares with the one before. */
    private static int seamBefore(Batch all, int entry) {
        long upper = all.longs(0).longAt(entry) ^ all.longs(0).longAt(entry - 1);
        long lower = all.longs(1).longAt(entry) ^ all.longs(1).longAt(entry - 1);
        return upper != 0
                ? 2 * Long.SIZE - Long.numberOfLeadingZeros(upper)
                : Long.SIZE - Long.numberOfLeadingZeros(lower);
    }
}
