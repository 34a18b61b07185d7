package io.staffa.format.internal.index.bloom;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.Hashing;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Points;
import io.staffa.format.internal.filter.ValueSet;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexBuilder;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.index.IndexSite;
import io.staffa.format.internal.stream.ReadContext;
import io.staffa.format.internal.stream.ValueList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One stream of 64-bit words, set as {@link BloomBits} says. So a probe reads one page. */
public final class BloomIndexKind implements IndexKind {
    private static final int GROUP_WORDS = BloomBits.GROUP_WORDS;

    @Override
    public String name() {
        return "bloom";
    }

    @Override
    public Scope scope() {
        return Scope.BLOCKLET;
    }

    @Override
    public ColumnVector keysOf(ColumnVector values) {
        return Entries.hashes(values, 0);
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
        return IndexBuilder.buffering(entries, all -> out.appendStreams(List.of(filterOf(all.longs(0)))));
    }

    @Override
    public Index open(ByteReader header, IndexSite site) {
        ValueList words = new ValueList(
                site.readStreams(header, 1).get(0),
                DataType.BIGINT,
                site.source().cache());
        MalformedException.check(
                words.size() > 0 && words.size() % GROUP_WORDS == 0, "the filter has the wrong length");
        return new Bloom(words, site.types().get(0));
    }

    private static LongVector filterOf(LongVector sortedHashes) {
        long distinct = 0;
        for (int i = 0; i < sortedHashes.size(); i++) {
            distinct += i == 0 || sortedHashes.longAt(i) != sortedHashes.longAt(i - 1) ? 1 : 0;
        }
        LongVector words = new LongVector(DataType.BIGINT);
        words.grow(GROUP_WORDS * BloomBits.groupsFor(distinct));
        for (int i = 0; i < sortedHashes.size() && !sortedHashes.isNull(i); i++) {
            BloomBits.add(sortedHashes.longAt(i), words.values(), words.size());
        }
        return words;
    }

    private record Bloom(ValueList words, DataType type) implements Index {
        @Override
        public @Nullable Hits find(Condition.InSet condition, ReadContext context) {
            ColumnVector values = condition.nullMatches() ? null : Points.of(condition.set(), type);
            if (values == null) {
                return null;
            }
            for (int i = 0; i < values.size(); i++) {
                if (mayHold(Hashing.of(values, i), context)) {
                    return null;
                }
            }
            return Hits.NONE;
        }

        private boolean mayHold(long hash, ReadContext context) {
            for (int word = 0; word < GROUP_WORDS; word++) {
                if ((BloomBits.bits(hash, word)
                                & ~words.longAt(BloomBits.firstWord(hash, words.size()) + word, context.indexReader(0)))
                        != 0) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public Check check(ReadContext context) {
            return new Check() {
                @Override
                public void add(Batch entries) {
                    LongVector hashes = entries.longs(0);
                    for (int i = 0; i < hashes.size(); i++) {
                        MalformedException.check(
                                hashes.isNull(i) || mayHold(hashes.longAt(i), context), "the filter lacks a value");
                    }
                }

                @Override
                public void finish() {
                    words.all(context.indexReader(0));
                }
            };
        }
    }
}
