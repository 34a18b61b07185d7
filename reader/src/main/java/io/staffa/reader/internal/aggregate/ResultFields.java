package io.staffa.reader.internal.aggregate;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.reader.Aggregate;
import java.util.Locale;

/** The names and types of what aggregates return. */
public final class ResultFields {
    private ResultFields() {}

    /**
     * Returns an aggregate's column in the result of a query on a schema.
     *
     * @throws StaffaException if its own column is missing or does not suit it
     */
    public static Field of(Aggregate aggregate, Schema schema) {
        Aggregate.Function function = aggregate.function();
        String column = aggregate.column();
        String name = aggregate.name();
        DataType input = column == null
                ? DataType.BIGINT
                : schema.field(
                                function == Aggregate.Function.COUNT
                                        ? schema.positionOf(column)
                                        : Schemas.flatPosition(schema, column, "aggregated, except by count"))
                        .type();
        return switch (function) {
            case COUNT, COUNT_DISTINCT -> Field.required(name, DataType.BIGINT);
            case MIN, MAX, QUANTILE_DISC -> Field.of(name, input);
            case SUM, AVG -> {
                if (!input.kind().isNumeric()) {
                    throw new StaffaException(function.name().toLowerCase(Locale.ROOT)
                            + " needs a numeric column, and \"" + column + "\" is " + input);
                }
                yield Field.of(
                        name,
                        input.kind().isFloating() || function == Aggregate.Function.AVG
                                ? DataType.DOUBLE
                                : DataType.decimal(DataType.MAX_PRECISION, input.scale()));
            }
        };
    }
}
