package io.staffa.format.internal.index.hash;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Points;
import io.staffa.format.internal.filter.ValueSet;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexBuilder;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.index.IndexSite;
import io.staffa.format.internal.index.tree.Tree;
import io.staffa.format.internal.index.tree.TreeBuilder;
import io.staffa.format.internal.stream.ReadContext;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Tree} whose keys are the upper 32 bits of the values' hashes. Its leaves are the buckets, cut by count and
 * not by hash, so a hot key costs no other key anything. Values may collide, so rows that it finds are tested.
 */
public final class HashIndexKind implements IndexKind {
    @Override
    public String name() {
        return "hash";
    }

    @Override
    public Scope scope() {
        return Scope.FILE;
    }

    @Override
    public LongVector keysOf(ColumnVector values) {
        return Entries.hashes(values, Integer.SIZE);
    }

    @Override
    public boolean isExact() {
        return false;
    }

    @Override
    public int searchCount(ValueSet set, DataType type) {
        return Points.count(set, type);
    }

    @Override
    public IndexBuilder builder(Schema entries, IndexOutput out) {
        return new TreeBuilder(entries, out);
    }

    @Override
    public Index open(ByteReader header, IndexSite site) {
        Tree tree = new Tree(header, site);
        return new Index() {
            @Override
            public @Nullable Hits find(Condition.InSet condition, ReadContext context) {
                ColumnVector values = Points.of(condition.set(), site.types().get(0));
                if (values == null) {
                    return null;
                }
                Hits hits = tree.find(
                        new Condition.InSet(condition.id(), 0, ValueSet.of(keysOf(values)), condition.nullMatches()),
                        context);
                return new Hits(hits.count(), false, hits.marker());
            }

            @Override
            public Check check(ReadContext context) {
                return tree.check(context);
            }
        };
    }
}
