package io.staffa.format.internal.index;

import io.staffa.format.Batch;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.stream.ReadContext;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** An open index. Row numbers count from the start of its scope. Thread-safe. */
public interface Index {
    /**
     * The rows that an index found, counted but not yet read.
     *
     * @param exact whether all of them match; otherwise they only include those that do
     */
    record Hits(long count, boolean exact, Consumer<RowSet> marker) {
        public static final Hits NONE = new Hits(0, true, rows -> {});
    }

    /** Checks an index against the entries of the rows that it covers. */
    interface Check {
        /** Takes some of the entries, in any order. */
        void add(Batch entries);

        /** Reads the whole index, and fails unless it agrees with the entries. */
        void finish();

        /** Returns the check of an index that holds every entry, given the fingerprint of those. */
        static Check byFingerprint(LongSupplier stored) {
            return new Check() {
                private long expected;

                @Override
                public void add(Batch entries) {
                    expected += Entries.fingerprint(entries);
                }

                @Override
                public void finish() {
                    MalformedException.check(stored.getAsLong() == expected, "the index disagrees with the rows");
                }
            };
        }
    }

    /** Returns the rows that may meet a condition on the first column, or null if this index cannot tell. */
    @Nullable
    Hits find(Condition.InSet condition, ReadContext context);

    /**
     * Returns the rows that may meet a condition that its kind {@link IndexKind#answers}, or null if it cannot tell, or
     * finds on the way that counting them takes longer than so many nanoseconds.
     *
     * @param columns the positions in the file of this index's columns
     */
    default @Nullable Hits find(Condition condition, List<Integer> columns, double mostNanos, ReadContext context) {
        return find((Condition.InSet) condition, context);
    }

    Check check(ReadContext context);
}
