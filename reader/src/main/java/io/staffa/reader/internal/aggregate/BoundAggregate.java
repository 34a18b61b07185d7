package io.staffa.reader.internal.aggregate;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.reader.Aggregate;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * An aggregate bound to a schema.
 *
 * @param column the position of its input, or -1 if it counts rows
 */
record BoundAggregate(Aggregate aggregate, int column, Field input, Field result) {
    static BoundAggregate of(Aggregate aggregate, Schema schema) {
        String name = aggregate.column();
        Field count = Field.required(aggregate.name(), DataType.BIGINT);
        if (name == null) {
            return new BoundAggregate(aggregate, -1, count, count);
        }
        int column = schema.positionOf(name);
        Field input = schema.field(column);
        return switch (aggregate.function()) {
            case COUNT -> new BoundAggregate(aggregate, input.nullable() ? column : -1, input, count);
            case COUNT_DISTINCT -> new BoundAggregate(aggregate, column, input, count);
            case MIN, MAX, QUANTILE_DISC ->
                new BoundAggregate(aggregate, column, input, Field.of(aggregate.name(), input.type()));
            case SUM, AVG ->
                new BoundAggregate(
                        aggregate, column, input, Field.of(aggregate.name(), totalType(input, aggregate.function())));
        };
    }

    Aggregate.Function function() {
        return aggregate.function();
    }

    /** Returns whether it is computed from the distinct values of each group, and not by an accumulator. */
    boolean needsDistinctValues() {
        return function() == Aggregate.Function.COUNT_DISTINCT || function() == Aggregate.Function.QUANTILE_DISC;
    }

    Accumulator newAccumulator() {
        return switch (function()) {
            case COUNT -> new Counts();
            case MIN, MAX -> new Bests(input.type(), function());
            case SUM, AVG -> new Totals(input, function());
            case COUNT_DISTINCT, QUANTILE_DISC -> throw new IllegalStateException(aggregate + " has no accumulator");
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

    private static DataType totalType(Field input, Aggregate.Function function) {
        TypeKind kind = input.type().kind();
        if (!kind.isNumeric()) {
            throw new StaffaException(function.name().toLowerCase(Locale.ROOT) + " needs a numeric column, and \""
                    + input.name() + "\" is " + input.type());
        }
        return kind.isFloating() || function == Aggregate.Function.AVG
                ? DataType.DOUBLE
                : DataType.decimal(DataType.MAX_PRECISION, input.type().scale());
    }
}
