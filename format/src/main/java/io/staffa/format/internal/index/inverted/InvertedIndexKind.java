package io.staffa.format.internal.index.inverted;

import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.LongRanges;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexBuilder;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.index.IndexSite;
import io.staffa.format.internal.index.Postings;
import io.staffa.format.internal.stream.ReadContext;

/** The header and pages of one {@link Postings}, over a blocklet. A range of values is one stretch of row ids. */
public final class InvertedIndexKind implements IndexKind {
    @Override
    public String name() {
        return "inverted";
    }

    @Override
    public Scope scope() {
        return Scope.BLOCKLET;
    }

    @Override
    public IndexBuilder builder(Schema entries, IndexOutput out) {
        return IndexBuilder.buffering(entries, all -> Postings.write(all, out));
    }

    @Override
    public Index open(ByteReader header, IndexSite site) {
        Postings postings = new Postings(header, site, site.entrySchema());
        site.checkEntries(postings.size());
        return new Inverted(postings);
    }

    /** Returns the streams of an index that this kind opened. */
    public static Postings postingsOf(Index index) {
        return ((Inverted) index).postings;
    }

    private record Inverted(Postings postings) implements Index {
        @Override
        public Hits find(Condition.InSet condition, ReadContext context) {
            LongRanges positions = postings.positionsOf(condition.set(), context);
            if (condition.nullMatches()) {
                positions.add(postings.valueCount(context), postings.size() - 1L);
            }
            return new Hits(positions.total(), true, found -> {
                for (int range = 0; range < positions.size(); range++) {
                    postings.mark((int) positions.low(range), (int) positions.high(range), found, context);
                }
            });
        }

        @Override
        public Check check(ReadContext context) {
            return Check.byFingerprint(() -> Entries.fingerprint(postings.entries(context)));
        }
    }
}
