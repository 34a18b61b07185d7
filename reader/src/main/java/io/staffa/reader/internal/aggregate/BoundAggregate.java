package io.staffa.reader.internal.aggregate;

import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.reader.Aggregate;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * An aggregate bound to a schema.
 *
 * @param column the position of its input, or -1 if it counts rows
 * @param listsValues whether it is a quantile that keeps {@link ValueLists}
 */
record BoundAggregate(Aggregate aggregate, int column, Field input, Field result, boolean listsValues) {
    static BoundAggregate of(Aggregate aggregate, Schema schema) {
        String name = aggregate.column();
        Field result = ResultFields.of(aggregate, schema);
        Field input = name == null ? result : schema.field(name);
        boolean countsRows = name == null || (aggregate.function() == Aggregate.Function.COUNT && !input.nullable());
        return new BoundAggregate(aggregate, countsRows ? -1 : schema.positionOf(input.name()), input, result, false);
    }

    boolean mayListValues() {
        return function() == Aggregate.Function.QUANTILE_DISC && input.type().isLongBacked();
    }

    BoundAggregate listingValues() {
        return new BoundAggregate(aggregate, column, input, result, mayListValues());
    }

    Aggregate.Function function() {
        return aggregate.function();
    }

    /** Returns whether it is computed from the distinct values of each group, and not by an accumulator. */
    boolean needsDistinctValues() {
        return function() == Aggregate.Function.COUNT_DISTINCT
                || (function() == Aggregate.Function.QUANTILE_DISC && !listsValues);
    }

    /** Returns whether its answer rests on how many rows each group has. */
    boolean needsRowCounts() {
        return !listsValues
                && function() != Aggregate.Function.MIN
                && function() != Aggregate.Function.MAX
                && function() != Aggregate.Function.COUNT_DISTINCT;
    }

    Accumulator newAccumulator() {
        return switch (function()) {
            case COUNT -> new Counts();
            case MIN, MAX ->
                input.type().isLongBacked()
                        ? new LongBests(input.type(), function())
                        : new TextBests(input.type(), function());
            case SUM, AVG ->
                input.type().kind().isFloating() ? new FloatSums(function()) : new IntegerSums(input, function());
            case QUANTILE_DISC -> new ValueLists(this);
            case COUNT_DISTINCT -> throw new IllegalStateException(aggregate + " has no accumulator");
        };
    }

    /** Returns the position of a quantile among this many values in ascending order. */
    long quantilePosition(long values) {
        return Math.max(
                0,
                aggregate
                                .fraction()
                                .multiply(BigDecimal.valueOf(values))
                                .setScale(0, RoundingMode.CEILING)
                                .longValueExact()
                        - 1);
    }
}
