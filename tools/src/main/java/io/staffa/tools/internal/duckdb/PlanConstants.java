package io.staffa.tools.internal.duckdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the constants of DuckDB's plan. */
final class PlanConstants {
    private static final Pattern BYTE = Pattern.compile("\\\\x(\\p{XDigit}{2})");
    private static final long MILLI = 1_000_000;
    private static final long MICRO = 1000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private PlanConstants() {}

    /** Returns a filter's literal, or null if the constant is NULL or of a type that filters are not made of. */
    static @Nullable Object valueOf(JsonNode constant) {
        JsonNode type = constant.path("type");
        JsonNode value = constant.path("value");
        String id = type.path("id").asText();
        if (constant.path("is_null").asBoolean(true)
                || value.isNull()
                || type.path("type_info").has("collation")) {
            return null;
        }
        if (value.isMissingNode()) {
            return id.equals("VARCHAR") ? "" : null;
        }
        return switch (id) {
            case "BOOLEAN" -> value.asBoolean();
            case "TINYINT", "SMALLINT", "INTEGER", "BIGINT" -> value.asLong();
            case "FLOAT" -> (float) value.asDouble();
            case "DOUBLE" -> value.asDouble();
            case "DECIMAL", "HUGEINT" ->
                new BigDecimal(
                        integerOf(value), type.path("type_info").path("scale").asInt());
            case "VARCHAR" -> value.isTextual() && value.asText().indexOf('\uFFFD') < 0 ? value.asText() : null;
            case "BLOB" ->
                BYTE.matcher(value.asText())
                        .replaceAll(
                                hex -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(hex.group(1), 16))))
                        .getBytes(ISO_8859_1);
            default -> value.isIntegralNumber() ? timeOf(id, value.asLong()) : null;
        };
    }

    private static BigInteger integerOf(JsonNode value) {
        return value.isObject()
                ? value.path("upper")
                        .bigIntegerValue()
                        .shiftLeft(Long.SIZE)
                        .add(value.path("lower").bigIntegerValue())
                : value.bigIntegerValue();
    }

    private static @Nullable Object timeOf(String type, long count) {
        return switch (type) {
            case "DATE" -> LocalDate.ofEpochDay(count);
            case "TIME" -> timeOfDay(count * MICRO);
            case "TIME_NS" -> timeOfDay(count);
            case "TIMESTAMP_MS" -> instantOf(count, MILLI);
            case "TIMESTAMP", "TIMESTAMP WITH TIME ZONE" -> instantOf(count, MICRO);
            case "TIMESTAMP_NS", "TIMESTAMPTZ_NS" -> instantOf(count, 1);
            default -> null;
        };
    }

    /** DuckDB has the time 24:00 too. */
    private static @Nullable LocalTime timeOfDay(long nanos) {
        return nanos <= LocalTime.MAX.toNanoOfDay() ? LocalTime.ofNanoOfDay(nanos) : null;
    }

    /** The greatest and least counts stand for infinities, which are equal in every unit. */
    private static @Nullable Instant instantOf(long count, long nanosEach) {
        long perSecond = NANOS_PER_SECOND / nanosEach;
        return Math.abs(count) == Long.MAX_VALUE
                ? null
                : Instant.ofEpochSecond(count / perSecond, count % perSecond * nanosEach);
    }
}
