package io.staffa.spark.internal.read;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.reader.Aggregate;
import io.staffa.spark.internal.types.StaffaTypes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.aggregate.Max;
import org.apache.spark.sql.connector.expressions.aggregate.Min;
import org.apache.spark.sql.connector.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates that Staffa computes for Spark.
 *
 * @param keys the stored columns to group by
 * @param columns Spark's types of the keys and then the aggregates
 * @param isWhole whether one task gives the final answer, or else Spark merges those of several
 */
public record PushedAggregates(List<String> keys, List<Call> calls, StructType columns, boolean isWhole)
        implements Serializable {
    /** Spark gives a sum of decimals so many more digits. */
    private static final int SUM_DIGITS = 10;

    /** A function of a stored column or of none, or else the sum of a term. */
    public record Call(
            Aggregate.Function function,
            @Nullable String column,
            @Nullable DecimalTerm term) implements Serializable {}

    /** Returns null unless no group is asked for and no sum can overflow, which Spark has three ways to answer. */
    static @Nullable PushedAggregates whole(Source source, Aggregation aggregation) {
        boolean sumsLongs = Arrays.stream(aggregation.aggregateExpressions())
                .anyMatch(function -> function instanceof Sum sum && isLong(source.comparable(sum.column())));
        return aggregation.groupByExpressions().length > 0 || sumsLongs ? null : of(source, aggregation, true);
    }

    static @Nullable PushedAggregates partial(Source source, Aggregation aggregation) {
        return of(source, aggregation, false);
    }

    static boolean isLong(Source.@Nullable Column column) {
        return column != null && column.type() instanceof LongType;
    }

    private static @Nullable PushedAggregates of(Source source, Aggregation aggregation, boolean isWhole) {
        List<String> keys = new ArrayList<>();
        List<Call> calls = new ArrayList<>();
        List<org.apache.spark.sql.types.DataType> types = new ArrayList<>();
        for (var key : aggregation.groupByExpressions()) {
            Source.Column column = source.comparable(key);
            if (column == null || keys.contains(column.name())) {
                return null;
            }
            keys.add(column.name());
            types.add(column.type());
        }
        for (AggregateFunc call : aggregation.aggregateExpressions()) {
            Aggregate.Function function = functionOf(call);
            Source.Column column = call.children().length == 1 ? source.comparable(call.children()[0]) : null;
            DecimalTerm term = function == Aggregate.Function.SUM && column == null && !isWhole
                    ? DecimalTerm.of(source, call.children()[0])
                    : null;
            // Spark works out narrower terms in longs itself, and their type would not hold every partial sum.
            if (term != null
                    && term.type().precision() > DecimalTerm.LONG_DIGITS
                    && term.columns().findAny().isPresent()) {
                calls.add(new Call(Aggregate.Function.SUM, null, term));
                types.add(term.type());
                continue;
            }
            if (function == null || (column == null && !(call instanceof CountStar))) {
                return null;
            }
            var type = column == null || function == Aggregate.Function.COUNT
                    ? DataTypes.LongType
                    : function == Aggregate.Function.SUM ? sumType(column, isWhole) : column.type();
            if (type == null) {
                return null;
            }
            calls.add(new Call(function, column == null ? null : column.name(), null));
            types.add(type);
        }
        StructField[] columns = IntStream.range(0, types.size())
                .mapToObj(i -> DataTypes.createStructField(
                        nameOf(
                                i,
                                i < keys.size()
                                        ? keys.get(i)
                                        : aggregation.aggregateExpressions()[i - keys.size()].toString()),
                        types.get(i),
                        true))
                .toArray(StructField[]::new);
        return columns.length == 0 ? null : new PushedAggregates(keys, calls, new StructType(columns), isWhole);
    }

    /** Returns the stored columns that are read. */
    Set<String> inputs() {
        return Stream.concat(keys.stream(), calls.stream().map(Call::column).filter(Objects::nonNull))
                .collect(Collectors.toSet());
    }

    /** Returns the calls that are not of a term. */
    List<Aggregate> toAggregates() {
        return IntStream.range(0, calls.size())
                .filter(i -> calls.get(i).term == null)
                .mapToObj(i -> toAggregate(calls.get(i)).as("\0" + i))
                .toList();
    }

    /** Returns Staffa's types of the answer, under Spark's names, with each sum in the type that Spark takes it in. */
    Schema answerIn(Schema table) {
        List<Field> fields = new ArrayList<>();
        for (StructField column : columns.fields()) {
            int call = fields.size() - keys.size();
            DataType type = call < 0
                    ? table.field(keys.get(fields.size())).type()
                    : calls.get(call).function == Aggregate.Function.SUM
                            ? StaffaTypes.typeOf(column.dataType(), null)
                            : toAggregate(calls.get(call)).resultIn(table).type();
            fields.add(Field.of(column.name(), type));
        }
        return Schema.of(fields);
    }

    private static String nameOf(int position, String text) {
        return (position + 1) + " " + text;
    }

    private static Aggregate toAggregate(Call call) {
        if (call.column == null) {
            return Aggregate.count();
        }
        return switch (call.function) {
            case SUM -> Aggregate.sum(call.column);
            case MIN -> Aggregate.min(call.column);
            case MAX -> Aggregate.max(call.column);
            default -> Aggregate.count(call.column);
        };
    }

    private static Aggregate.@Nullable Function functionOf(AggregateFunc call) {
        if (call instanceof CountStar || (call instanceof Count count && !count.isDistinct())) {
            return Aggregate.Function.COUNT;
        }
        if (call instanceof Sum sum && !sum.isDistinct()) {
            return Aggregate.Function.SUM;
        }
        return call instanceof Min ? Aggregate.Function.MIN : call instanceof Max ? Aggregate.Function.MAX : null;
    }

    /** Spark casts a partial sum of decimals to their own type before it adds it. */
    private static org.apache.spark.sql.types.@Nullable DataType sumType(Source.Column column, boolean isWhole) {
        TypeKind kind = column.stored().type().kind();
        if (column.type() instanceof DecimalType decimal) {
            int digits = decimal.precision() + SUM_DIGITS;
            return digits > DataType.MAX_PRECISION
                    ? null
                    : isWhole ? DataTypes.createDecimalType(digits, decimal.scale()) : decimal;
        }
        if (!kind.isNumeric() || !(column.type() instanceof NumericType)) {
            return null;
        }
        return kind.isFloating() ? DataTypes.DoubleType : DataTypes.LongType;
    }
}
