package io.staffa.reader.internal.aggregate;

import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Groups, by their ids, with each one's count of rows and its accumulators. */
final class GroupTable {
    final Tuples tuples;
    final List<BoundAggregate> aggregates;
    final List<Accumulator> accumulators;
    private final LongVector rows = new LongVector(DataType.BIGINT);

    /** Creates an empty table; see {@link Tuples#Tuples} for the bounds. */
    GroupTable(int[] idBounds, List<BoundAggregate> aggregates) {
        this.tuples = new Tuples(idBounds);
        this.aggregates = aggregates;
        this.accumulators =
                aggregates.stream().map(BoundAggregate::newAccumulator).toList();
        grow();
    }

    static GroupTable unbounded(int width, List<BoundAggregate> aggregates) {
        int[] bounds = new int[width];
        Arrays.fill(bounds, -1);
        return new GroupTable(bounds, aggregates);
    }

    int size() {
        return tuples.size();
    }

    /** Returns each group's count of rows. */
    long[] rows() {
        return rows.values();
    }

    /** Writes the group of each of {@code count} rows of ids, adding those that are new. */
    void findGroups(int[][] ids, int count, int[] groups) {
        tuples.number(ids, count, groups);
        grow();
    }

    /** Adds another table's groups, whose ids in this one are given by column. */
    void merge(GroupTable other, int[][] ids) {
        int[] groups = new int[other.size()];
        findGroups(ids, groups.length, groups);
        for (int group = 0; group < groups.length; group++) {
            rows()[groups[group]] += other.rows()[group];
        }
        for (int i = 0; i < accumulators.size(); i++) {
            for (int group = 0; group < groups.length; group++) {
                accumulators.get(i).merge(groups[group], other.accumulators.get(i), group);
            }
        }
    }

    /** Returns the groups' ids in some columns. */
    int[][] ids(IntStream columns) {
        return columns.mapToObj(tuples::ids).toArray(int[][]::new);
    }

    /** Returns the table grouped by only some of its columns. */
    GroupTable regroup(IntStream columns) {
        int[][] ids = ids(columns);
        if (ids.length == tuples.width()) {
            return this;
        }
        GroupTable coarser = unbounded(ids.length, aggregates);
        coarser.merge(this, ids);
        return coarser;
    }

    long sizeInBytes() {
        return tuples.sizeInBytes()
                + rows.sizeInBytes()
                + accumulators.stream().mapToLong(Accumulator::sizeInBytes).sum();
    }

    private void grow() {
        if (rows.size() < tuples.size()) {
            int first = rows.grow(tuples.size() - rows.size());
            Arrays.fill(rows.values(), first, rows.size(), 0);
            accumulators.forEach(accumulator -> accumulator.growTo(tuples.size()));
        }
    }
}
