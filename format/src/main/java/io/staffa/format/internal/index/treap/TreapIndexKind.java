package io.staffa.format.internal.index.treap;

import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexBuilder;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.index.IndexSite;
import io.staffa.format.internal.index.tree.Tree;
import io.staffa.format.internal.index.tree.TreeBuilder;

/**
 * A {@link Tree} on the first column whose entries carry the second, and whose nodes carry its bounds. So no subtree
 * outranks its parent, in either direction. Unlike a tree shaped by its priorities, it stays balanced when the second
 * column follows the first. With one column it is just the balanced tree with counts.
 */
public final class TreapIndexKind implements IndexKind {
    @Override
    public String name() {
        return "treap";
    }

    @Override
    public Scope scope() {
        return Scope.FILE;
    }

    @Override
    public boolean takesSecondColumn() {
        return true;
    }

    @Override
    public IndexBuilder builder(Schema entries, IndexOutput out) {
        return new TreeBuilder(entries, out);
    }

    @Override
    public Index open(ByteReader header, IndexSite site) {
        return site.types().size() == 1 ? new Tree(header, site) : new Treap(header, site);
    }
}
