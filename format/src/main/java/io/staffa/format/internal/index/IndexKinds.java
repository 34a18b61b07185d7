package io.staffa.format.internal.index;

import io.staffa.format.internal.index.bloom.BloomIndexKind;
import io.staffa.format.internal.index.hash.HashIndexKind;
import io.staffa.format.internal.index.inverted.InvertedIndexKind;
import io.staffa.format.internal.index.quadtree.QuadtreeIndexKind;
import io.staffa.format.internal.index.rtree.RtreeIndexKind;
import io.staffa.format.internal.index.treap.TreapIndexKind;
import io.staffa.format.internal.index.treemap.TreemapIndexKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The registry of index kinds. Where a column has several, a query asks them in this order. */
public final class IndexKinds {
    public static final IndexKind INVERTED = new InvertedIndexKind();
    public static final List<IndexKind> ALL = List.of(
            new BloomIndexKind(),
            INVERTED,
            new TreemapIndexKind(),
            new TreapIndexKind(),
            new HashIndexKind(),
            new RtreeIndexKind(),
            new QuadtreeIndexKind());

    private IndexKinds() {}

    /** Returns the kind with a name, or null. A reader ignores an index of a kind that it does not know. */
    public static @Nullable IndexKind named(String name) {
        for (IndexKind kind : ALL) {
            if (kind.name().equals(name)) {
                return kind;
            }
        }
        return null;
    }
}
