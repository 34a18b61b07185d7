package io.staffa.spark.internal.types;

import java.time.LocalDate;
import java.time.LocalTime;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.TimeType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Catalyst's values as a filter's literals. */
public final class Literals {
    private Literals() {}

    /** Returns whether the values of a type that {@link StaffaTypes#comparesAlike} have literals. */
    public static boolean exist(DataType type, io.staffa.format.DataType stored) {
        return !stored.kind().hasTime() || !(type instanceof LongType || type instanceof DayTimeIntervalType);
    }

    /** Returns false for text that is not UTF-8, which Spark allows. */
    public static boolean isValid(@Nullable Object value) {
        return !(value instanceof UTF8String text) || text.isValid();
    }

    public static @Nullable Object of(@Nullable Object value, DataType type) {
        if (value instanceof UTF8String) {
            return value.toString();
        }
        if (value instanceof Decimal decimal) {
            return decimal.toJavaBigDecimal();
        }
        if (value instanceof Integer days && type instanceof DateType) {
            return LocalDate.ofEpochDay(days);
        }
        if (!(value instanceof Long count)) {
            return value;
        }
        if (type instanceof TimestampType) {
            return DateTimeUtils.microsToInstant(count);
        }
        if (type instanceof TimestampNTZType) {
            return DateTimeUtils.microsToLocalDateTime(count);
        }
        return type instanceof TimeType ? LocalTime.ofNanoOfDay(count) : value;
    }
}
