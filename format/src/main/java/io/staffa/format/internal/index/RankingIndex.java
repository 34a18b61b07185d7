package io.staffa.format.internal.index;

import io.staffa.format.Batch;
import io.staffa.format.internal.filter.LongRanges;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.ReadContext;

/** An ordered index that also finds the best values of a second column, within any positions. */
public interface RankingIndex extends OrderedIndex {
    /** Collects the best entries. */
    interface Ranking {
        /** Returns whether a unit with these bounds on the second column may hold a wanted entry. */
        boolean wants(Statistics bounds, int unit);

        /** Takes the entries at some rows of a batch. */
        void offer(Batch entries, int from, int count);
    }

    /** Offers entries, most promising first, until the ranking wants no more. */
    void rank(LongRanges positions, boolean descending, Ranking ranking, ReadContext context);
}
