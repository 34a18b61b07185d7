package io.staffa.format.internal.index;

import io.staffa.format.Batch;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Cut;
import io.staffa.format.internal.filter.LongRanges;
import io.staffa.format.internal.filter.ValueSet;
import io.staffa.format.internal.stream.ReadContext;
import org.jspecify.annotations.Nullable;

/** An index that holds every row in the order of a column, NULL last and ties by row, and knows their positions. */
public interface OrderedIndex extends Index {
    /** Consecutive {@link Entries}, from the position {@code first}. */
    record Stretch(long first, Batch entries) {
        public long end() {
            return first + entries.rowCount();
        }
    }

    /** Returns the number of entries. */
    long size();

    /** Returns how many entries are not NULL. */
    long valueCount();

    /** Returns how many entries lie below a cut: its rank. */
    long positionOf(Cut cut, ReadContext context);

    /** Returns the positions of the values in a set. */
    default LongRanges positionsOf(ValueSet set, ReadContext context) {
        return set.toPositions(valueCount(), cut -> positionOf(cut, context));
    }

    /** Returns the positions of the entries that meet a condition, or of all if it is null. */
    default LongRanges positionsOf(Condition.@Nullable InSet condition, ReadContext context) {
        LongRanges positions = positionsOf(condition == null ? ValueSet.EVERYTHING : condition.set(), context);
        if (condition == null || condition.nullMatches()) {
            positions.add(valueCount(), size() - 1);
        }
        return positions;
    }

    /** Returns the entries that are stored together with the one at a position. */
    Stretch stretchAt(long position, ReadContext context);
}
