package io.staffa.format.internal.index.boxes;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.index.IndexSite;
import io.staffa.format.internal.index.tree.Node;
import io.staffa.format.internal.index.tree.OpenNode;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.stream.ReadContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open node, whose children load on demand and are cached. Thread-safe. */
final class BoxNode implements OpenNode<BoxNode> {
    private static final int BYTES_PER_CHILD_AND_COLUMN = 48;

    final IndexSite site;
    final Node node;
    private final Schema schema;
    private final List<Cache.Slot<BoxNode>> inner;
    private final List<Cache.Slot<BoxLeaf>> leaves;

    BoxNode(ByteReader in, IndexSite site, Schema schema) {
        this.site = site;
        this.schema = schema;
        this.node = Node.read(in, schema, new LongDecoder());
        for (int child = 0; child < node.size(); child++) {
            MalformedException.check(count(child) > 0, "a subtree is empty");
        }
        this.inner = Cache.slots(hasLeaves() ? 0 : node.size());
        this.leaves = Cache.slots(hasLeaves() ? node.size() : 0);
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public @Nullable Extent missing(int child) {
        return (hasLeaves() ? leaves.get(child).value() : inner.get(child).value()) == null ? node.child(child) : null;
    }

    long count(int child) {
        return node.counts().longAt(child);
    }

    @Override
    public BoxNode inner(int child) {
        BoxNode found = inner.get(child).value();
        if (found == null) {
            found = site.source().readBlock(node.child(child), site.place(), in -> {
                BoxNode read = new BoxNode(in, site, schema);
                MalformedException.check(
                        read.node.height() == node.height() - 1 && read.node.entryCount() == count(child),
                        "a subtree disagrees with its parent");
                return read;
            });
            long bytes = (long) BYTES_PER_CHILD_AND_COLUMN * found.node.size() * schema.size();
            site.source().cache().fill(inner.get(child), found, bytes);
        }
        return found;
    }

    BoxLeaf leaf(int child, ReadContext context) {
        BoxLeaf found = leaves.get(child).value();
        if (found == null) {
            found = new BoxLeaf(entries(child, context));
            site.source().cache().fill(leaves.get(child), found, found.sizeInBytes());
        }
        return found;
    }

    /** Reads a leaf without keeping it. */
    Batch entries(int child, ReadContext context) {
        return site.source()
                .readBlock(
                        node.child(child),
                        site.place(),
                        in -> BoxLeaf.read(in, schema, count(child), context.decoder()));
    }
}
