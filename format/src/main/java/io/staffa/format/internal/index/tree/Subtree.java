package io.staffa.format.internal.index.tree;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.filter.LongRanges;
import io.staffa.format.internal.index.IndexSite;
import io.staffa.format.internal.index.Postings;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.stream.ReadContext;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An open node, whose children load on demand and are cached. Thread-safe. */
public final class Subtree implements OpenNode<Subtree> {
    /** A guess at the streams of a node's first leaf, whose start nothing records. */
    private static final int FIRST_LEAF_BYTES = 48 << 10;

    private final IndexSite site;
    private final Schema schema;
    private final Node node;
    /** The position of each child's first entry in the whole tree, and then the end. */
    private final long[] firsts;

    private final List<Cache.Slot<Subtree>> subtrees;
    private final List<Cache.Slot<Postings>> leaves;

    Subtree(ByteReader in, IndexSite site, Schema schema, long first) {
        this.site = site;
        this.schema = schema;
        this.node = Node.read(in, schema, new LongDecoder());
        this.firsts = new long[node.size() + 1];
        firsts[0] = first;
        for (int child = 0; child < node.size(); child++) {
            MalformedException.check(node.counts().longAt(child) > 0, "a subtree is empty");
            firsts[child + 1] = Math.addExact(firsts[child], node.counts().longAt(child));
        }
        this.subtrees = Cache.slots(hasLeaves() ? 0 : node.size());
        this.leaves = Cache.slots(hasLeaves() ? node.size() : 0);
    }

    @Override
    public Node node() {
        return node;
    }

    /** Returns the position of a child's first entry; one past the last child gives the end. */
    public long first(int child) {
        return firsts[child];
    }

    /** Returns the child that holds a position. */
    int childAt(long position) {
        int found = Arrays.binarySearch(firsts, position);
        return found >= 0 ? found : ~found - 1;
    }

    /** Returns whether a child holds the entry at any of some positions. */
    public boolean holdsAny(int child, LongRanges positions) {
        int range = positions.firstNotBelow(first(child));
        return range < positions.size() && positions.low(range) < first(child + 1);
    }

    @Override
    public Subtree inner(int child) {
        Subtree subtree = subtrees.get(child).value();
        if (subtree == null) {
            subtree = site.source().readBlock(node.child(child), site.place(), in -> {
                Subtree read = new Subtree(in, site, schema, firsts[child]);
                MalformedException.check(
                        read.node.height() == node.height() - 1 && read.first(read.node.size()) == firsts[child + 1],
                        "a subtree disagrees with its parent");
                return read;
            });
            site.source()
                    .cache()
                    .fill(subtrees.get(child), subtree, 8L * node.child(child).length());
        }
        return subtree;
    }

    public Postings leaf(int child) {
        Postings leaf = leaves.get(child).value();
        if (leaf == null) {
            leaf = site.source().readBlock(node.child(child), site.place(), in -> {
                Postings read = new Postings(in, site.at(node.child(child)), schema);
                MalformedException.check(
                        read.size() == node.counts().longAt(child), "a leaf disagrees with its parent");
                return read;
            });
            site.source().cache().fill(leaves.get(child), leaf, 512);
        }
        return leaf;
    }

    /** Of a leaf that has been searched, only the rows stay unread. */
    @Override
    public @Nullable Extent missing(int child) {
        if (!hasLeaves()) {
            return subtrees.get(child).value() == null ? node.child(child) : null;
        }
        Postings leaf = leaves.get(child).value();
        return leaf != null && leaf.hasKeysLoaded() ? leaf.rowsExtent() : extentOfLeaf(child);
    }

    /** Asks remote storage for all the children, which are about to be visited. */
    void foreseeAll(ReadContext context) {
        if (context.source().isRemote()) {
            context.foresee(IntStream.range(0, node.size())
                    .mapToObj(child -> hasLeaves() ? extentOfLeaf(child) : node.child(child))
                    .toList());
        }
    }

    /** Reads all of a leaf's entries, with one call where calls are dear. */
    public Batch entries(int child, ReadContext context) {
        if (context.source().isRemote()) {
            context.foresee(List.of(extentOfLeaf(child)));
        }
        return leaf(child).entries(context);
    }

    /** A leaf's streams lie between its header and that of the leaf before. */
    private Extent extentOfLeaf(int child) {
        Extent header = node.child(child);
        long start = child == 0
                ? Math.max(0, header.offset() - FIRST_LEAF_BYTES)
                : node.child(child - 1).end();
        return new Extent(start, (int) Math.min(Integer.MAX_VALUE, Math.max(0, header.end() - start)));
    }
}
