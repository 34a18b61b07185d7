package io.staffa.reader.internal.aggregate;

import io.staffa.format.ColumnVector;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stats.Sums;
import org.jspecify.annotations.Nullable;

/** The running state of one aggregate, for each of a list of groups. Their rows are counted elsewhere. */
interface Accumulator {
    /** Adds empty groups until there are {@code groups}. */
    void growTo(int groups);

    /** Adds a whole unit from its metadata, if that is enough, and returns whether it was. */
    boolean addSummary(int group, Summary unit);

    /** Adds every value of a vector to one group. */
    void addAll(int group, ColumnVector values);

    /** Adds each value of a vector to the group at the same position of {@code groups}. */
    void addEach(int[] groups, ColumnVector values);

    /** Adds a group of another accumulator of the same aggregate. */
    void merge(int group, Accumulator other, int otherGroup);

    /** Appends the answer for a group of {@code rows} rows. */
    void appendResult(int group, long rows, ColumnVector out);

    /** Returns about how much memory the state takes. */
    long sizeInBytes();

    /**
     * What metadata says of one column in a unit.
     *
     * @param sums the sums by unit, where this level has them
     */
    record Summary(Statistics statistics, @Nullable Sums sums, int unit) {}
}
