package io.staffa.format.internal.index.boxes;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.index.tree.Node;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.stats.Extremes;
import io.staffa.format.internal.stats.Statistics;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a {@link BoxTree} from the bottom up, holding one node of each height. Each leaf comes with its <em>seam</em>:
 * how coarse the border between it and the leaf before is. Nodes end at the coarsest seams, so that they overlap little.
 */
public final class BoxTreeWriter {
    public static final int LEAF_ENTRIES = 256;
    private static final int MOST_CHILDREN = 32;
    /** Keeps the height logarithmic, whatever the seams are. */
    private static final int FEWEST_CHILDREN = 2;

    /** A block that has no parent yet. Its bounds are the union of the units of {@code parts}. */
    private record Child(Extent block, long entries, List<Statistics> parts, int seam) {}

    private final Schema schema;
    private final IndexOutput out;
    private final List<List<Child>> waiting = new ArrayList<>(List.of(new ArrayList<>()));

    public BoxTreeWriter(Schema entries, IndexOutput out) {
        this.schema = entries;
        this.out = out;
    }

    public void addLeaf(Batch entries, int seam) {
        List<Statistics> bounds = Node.empty(0, schema).bounds();
        for (int column = 0; column < bounds.size(); column++) {
            bounds.get(column).add(Extremes.of(entries.column(column), 0, entries.rowCount()), Long.BYTES);
        }
        add(0, new Child(BoxLeaf.write(entries, out), entries.rowCount(), bounds, seam));
    }

    /** Writes the nodes that are left, and returns where the root lies. */
    public Extent finish() {
        for (int level = 0; level < waiting.size() - 1; level++) {
            endNode(level, waiting.get(level).size());
        }
        return nodeOf(waiting.get(waiting.size() - 1), waiting.size()).writeTo(out);
    }

    private void add(int level, Child child) {
        if (level == waiting.size()) {
            waiting.add(new ArrayList<>());
        }
        List<Child> children = waiting.get(level);
        children.add(child);
        if (children.size() > MOST_CHILDREN) {
            int end = MOST_CHILDREN;
            for (int i = end - 1; i >= FEWEST_CHILDREN; i--) {
                end = children.get(i).seam > children.get(end).seam ? i : end;
            }
            endNode(level, end);
        }
    }

    private void endNode(int level, int count) {
        List<Child> children = waiting.get(level).subList(0, count);
        Node node = nodeOf(children, level + 1);
        int seam = children.get(0).seam;
        children.clear();
        add(level + 1, new Child(node.writeTo(out), node.entryCount(), node.bounds(), seam));
    }

    private Node nodeOf(List<Child> children, int height) {
        Node node = Node.empty(height, schema);
        for (Child child : children) {
            node.add(child.block, child.entries);
            for (int column = 0; column < child.parts.size(); column++) {
                node.bounds().get(column).addUnion(child.parts.get(column));
            }
        }
        return node;
    }
}
