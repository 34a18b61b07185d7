package io.staffa.format.internal.index.tree;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.RowCutter;
import io.staffa.format.internal.index.IndexBuilder;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.index.Postings;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.stats.Extremes;
import java.util.ArrayList;
import java.util.List;

/** Builds a tree from the bottom up, holding one leaf and one node of each height. Its header is the root. */
public final class TreeBuilder implements IndexBuilder {
    private static final int LEAF_ENTRIES = 4 * ZONE_ROWS;
    private static final int LEAF_BYTES = 1 << 20;
    private static final int BOUND_BYTES = 32;

    private final IndexOutput out;
    private final Batch leaf;
    private final RowCutter cutter = new RowCutter(LEAF_ENTRIES, LEAF_BYTES);
    private final List<Node> open = new ArrayList<>();

    public TreeBuilder(Schema entries, IndexOutput out) {
        this.out = out;
        this.leaf = new Batch(entries);
        open.add(Node.empty(1, entries));
    }

    @Override
    public void add(Batch entries) {
        cutter.fill(entries, () -> leaf, this::endLeaf);
    }

    @Override
    public Extent finish() {
        if (leaf.rowCount() > 0) {
            endLeaf();
        }
        for (int level = 0; level < open.size() - 1; level++) {
            endNode(level);
        }
        return open.get(open.size() - 1).writeTo(out);
    }

    private void endLeaf() {
        Node parent = withRoom(0);
        parent.add(Postings.write(leaf, out), leaf.rowCount());
        for (int column = 0; column < parent.bounds().size(); column++) {
            parent.bounds().get(column).add(Extremes.of(leaf.column(column), 0, leaf.rowCount()), BOUND_BYTES);
        }
        leaf.clear();
    }

    private void endNode(int level) {
        Node node = open.get(level);
        Node parent = withRoom(level + 1);
        parent.add(node.writeTo(out), node.entryCount());
        for (int column = 0; column < parent.bounds().size(); column++) {
            parent.bounds().get(column).addUnion(node.bounds().get(column));
        }
        open.set(level, Node.empty(level + 1, leaf.schema()));
    }

    private Node withRoom(int level) {
        if (level == open.size()) {
            open.add(Node.empty(level + 1, leaf.schema()));
        } else if (open.get(level).size() == Node.MOST_CHILDREN) {
            endNode(level);
        }
        return open.get(level);
    }
}
