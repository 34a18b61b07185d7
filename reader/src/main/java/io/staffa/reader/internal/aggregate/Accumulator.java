package io.staffa.reader.internal.aggregate;

import io.staffa.format.ColumnVector;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stats.Sums;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The running state of one aggregate, for each of a table's groups. Their rows are counted elsewhere. A state can be
 * written out and merged, and the answer does not depend on the order of merging. That one mechanism serves threads,
 * spilling and subtotals.
 */
interface Accumulator {
    /**
     * What metadata says of one column in a unit, some of whose rows are to be added.
     *
     * @param sums the sums by unit, where this level has them
     * @param rows how many are to be added, or -1 if that is not known
     * @param whole whether they are all the unit's rows
     */
    record Summary(Statistics statistics, @Nullable Sums sums, int unit, long rows, boolean whole) {
        boolean isAllNull() {
            return statistics.isAllNull(unit);
        }
    }

    /** Makes room for so many groups. New ones are empty. */
    void growTo(int groups);

    /** Returns whether a unit's metadata is enough to add its rows. */
    boolean knows(int group, Summary unit);

    /** Adds rows that this {@link #knows}. */
    void addSummary(int group, Summary unit);

    /** Returns whether bounds alone are often enough, so that those of zones are worth loading. */
    default boolean usesBounds() {
        return true;
    }

    /** Returns whether so many values can be taken away again, so that a unit's summary may include deleted rows. */
    default boolean canRemove(Summary unit, int values) {
        return false;
    }

    default void removeAll(int group, ColumnVector values) {
        throw new UnsupportedOperationException();
    }

    /** Adds every value of a vector to one group. */
    void addAll(int group, ColumnVector values);

    /** Adds each value of a vector to the group at the same position of {@code groups}. */
    void addEach(int[] groups, ColumnVector values);

    /** Adds the vectors that hold the state of some groups to a list. */
    void writeState(int[] groups, int count, List<ColumnVector> out);

    /** Takes the vectors that {@link #writeState} gave, and adds each of their rows to the group at its position. */
    void merge(int[] groups, Iterator<ColumnVector> state);

    /** Appends the answers of some groups, given every group's count of rows. */
    void appendResults(int[] groups, int count, Tally rows, ColumnVector out);

    /** Returns about how much memory the state takes. */
    long sizeInBytes();
}
