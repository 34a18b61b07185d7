package io.staffa.format.internal.index.treemap;

import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexBuilder;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.index.IndexSite;
import io.staffa.format.internal.index.tree.Tree;
import io.staffa.format.internal.index.tree.TreeBuilder;

/** A {@link Tree} whose keys are the column's values. */
public final class TreemapIndexKind implements IndexKind {
    @Override
    public String name() {
        return "treemap";
    }

    @Override
    public Scope scope() {
        return Scope.FILE;
    }

    @Override
    public IndexBuilder builder(Schema entries, IndexOutput out) {
        return new TreeBuilder(entries, out);
    }

    @Override
    public Index open(ByteReader header, IndexSite site) {
        return new Tree(header, site);
    }
}
