package io.staffa.format.internal.index.rtree;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.index.IndexBuilder;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.index.boxes.BoxTreeWriter;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.sort.RowOrder;

/** Cuts entries that come in order of the first axis into slabs, and tiles each slab along the others in memory. */
final class Tiler implements IndexBuilder {
    private static final int LEAF = BoxTreeWriter.LEAF_ENTRIES;
    /** Bounds the memory. Past some millions of rows, tiles grow narrower instead. */
    private static final int MOST_SLAB_VALUES = 1 << 18;

    private final BoxTreeWriter tree;
    private final Batch slab;
    private int axes;
    private int slabEntries;

    Tiler(Schema entries, IndexOutput out) {
        this.tree = new BoxTreeWriter(entries, out);
        this.slab = new Batch(entries);
        expect(Integer.MAX_VALUE, entries.size() - 1);
    }

    @Override
    public void expect(long rows, int axes) {
        this.axes = axes;
        int mostLeaves = Math.max(1, MOST_SLAB_VALUES / slab.schema().size() / LEAF);
        this.slabEntries = LEAF * (int) Math.min(mostLeaves, leavesPerSlice(rows, axes));
    }

    @Override
    public void add(Batch entries) {
        for (int from = 0; from < entries.rowCount(); ) {
            int count = Math.min(entries.rowCount() - from, slabEntries - slab.rowCount());
            slab.appendRange(entries, from, count);
            from += count;
            if (slab.rowCount() == slabEntries) {
                endSlab();
            }
        }
    }

    @Override
    public Extent finish() {
        endSlab();
        return tree.finish();
    }

    private void endSlab() {
        tile(slab, 1, axes);
        slab.clear();
    }

    /** Slices entries along an axis. Slices of an earlier axis have coarser seams. */
    private void tile(Batch entries, int axis, int firstSeam) {
        int[] order = new RowOrder(new int[] {axis}, new boolean[1]).sort(entries);
        int step = LEAF * (int) leavesPerSlice(order.length, axes - axis);
        Batch slice = new Batch(entries.schema());
        for (int from = 0; from < order.length; from += step) {
            slice.clear();
            slice.appendRows(entries, order, from, Math.min(step, order.length - from));
            int seam = from == 0 ? firstSeam : axes - axis;
            if (axis == axes - 1 || slice.rowCount() <= LEAF) {
                tree.addLeaf(slice, seam);
            } else {
                tile(slice, axis + 1, seam);
            }
        }
    }

    private static long leavesPerSlice(long entries, int axesLeft) {
        return (long) Math.ceil(Math.pow(Math.max(1, (double) entries / LEAF), 1 - 1.0 / axesLeft));
    }
}
