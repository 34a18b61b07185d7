package io.staffa.reader.internal.aggregate;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.reader.Aggregate;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * An aggregate bound to a schema.
 *
 * @param column the position of its input, or -1 if it counts rows
 */
record BoundAggregate(int column, Field result, Supplier<Accumulator> accumulators) {
    static BoundAggregate of(Aggregate aggregate, Schema schema) {
        String name = aggregate.column();
        Field count = Field.required(aggregate.name(), DataType.BIGINT);
        if (name == null) {
            return new BoundAggregate(-1, count, Counts::new);
        }
        int column = schema.positionOf(name);
        Field input = schema.field(column);
        Aggregate.Function function = aggregate.function();
        return switch (function) {
            case COUNT -> new BoundAggregate(input.nullable() ? column : -1, count, Counts::new);
            case COUNT_DISTINCT, QUANTILE_DISC -> throw new UnsupportedOperationException();
            case MIN, MAX ->
                new BoundAggregate(
                        column, Field.of(aggregate.name(), input.type()), () -> new Bests(input.type(), function));
            case SUM, AVG ->
                new BoundAggregate(
                        column,
                        Field.of(aggregate.name(), totalType(input, function)),
                        () -> new Totals(input, function));
        };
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
