package io.staffa.testdata;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The oracle's ordering and identity of single values. */
public final class Values {
    private Values() {}

    /**
     * Compares two values: numbers exactly, with NaN greatest and both zeros equal; strings by UTF-8 bytes; dates and
     * timestamps as instants in UTC.
     */
    public static int compare(Object left, Object right) {
        if (left instanceof Number number) {
            return compareNumbers(number, (Number) right);
        }
        if (left instanceof String text) {
            return Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) right).getBytes(UTF_8));
        }
        if (left instanceof byte[] bytes) {
            return Arrays.compareUnsigned(bytes, (byte[]) right);
        }
        if (left instanceof Boolean truth) {
            return truth.compareTo((Boolean) right);
        }
        if (left instanceof LocalTime time) {
            return time.compareTo((LocalTime) right);
        }
        return instant(left).compareTo(instant(right));
    }

    /** Returns whether two values are the same in every way: class, a decimal's scale, a float's bits, a map's order. */
    public static boolean identical(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Double one && right instanceof Double other) {
            return Double.doubleToRawLongBits(one) == Double.doubleToRawLongBits(other);
        }
        if (left instanceof Float one && right instanceof Float other) {
            return Float.floatToRawIntBits(one) == Float.floatToRawIntBits(other);
        }
        if (left instanceof List<?> one && right instanceof List<?> other) {
            return one.size() == other.size()
                    && IntStream.range(0, one.size()).allMatch(i -> identical(one.get(i), other.get(i)));
        }
        if (left instanceof Map<?, ?> one && right instanceof Map<?, ?> other) {
            return identical(new ArrayList<>(one.keySet()), new ArrayList<>(other.keySet()))
                    && identical(new ArrayList<>(one.values()), new ArrayList<>(other.values()));
        }
        return Objects.deepEquals(left, right);
    }

    /** Returns the value that stands for all that equal this one: 0.0 for a zero, and the usual NaN for any. */
    public static @Nullable Object canonical(@Nullable Object value) {
        if (value instanceof Double number) {
            return number.isNaN() ? Double.NaN : number + 0.0;
        }
        if (value instanceof Float number) {
            return number.isNaN() ? Float.NaN : number + 0f;
        }
        return value;
    }

    /** Returns a finite number's exact value. */
    public static BigDecimal exact(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        if (number instanceof BigInteger integer) {
            return new BigDecimal(integer);
        }
        return isFloat(number) ? new BigDecimal(number.doubleValue()) : BigDecimal.valueOf(number.longValue());
    }

    /** Returns whether a value is a Float or a Double. */
    public static boolean isFloat(Object value) {
        return value instanceof Double || value instanceof Float;
    }

    /** Returns a date or timestamp of any class as an instant, in UTC if it has no zone. */
    public static Instant instant(Object value) {
        if (value instanceof LocalDate date) {
            return date.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        if (value instanceof LocalDateTime time) {
            return time.toInstant(ZoneOffset.UTC);
        }
        return value instanceof OffsetDateTime time ? time.toInstant() : (Instant) value;
    }

    /** Returns text that tells apart any two values that are not {@link #identical}. */
    public static String describe(@Nullable Object value) {
        if (value instanceof List<?> values) {
            return values.stream().map(Values::describe).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> describe(entry.getKey()) + "=" + describe(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof byte[] bytes) {
            return "x'" + HexFormat.of().formatHex(bytes) + "'";
        }
        if (value instanceof String text) {
            return text.chars()
                    .mapToObj(unit -> unit >= ' ' && unit <= '~' ? Character.toString(unit) : "<%x>".formatted(unit))
                    .collect(Collectors.joining("", "'", "'"));
        }
        if (value instanceof Double number && number.isNaN()) {
            return "NaN:" + Long.toHexString(Double.doubleToRawLongBits(number));
        }
        if (value instanceof Float number && number.isNaN()) {
            return "NaN:" + Integer.toHexString(Float.floatToRawIntBits(number));
        }
        return value instanceof Number ? value + ":" + value.getClass().getSimpleName() : String.valueOf(value);
    }

    private static int compareNumbers(Number left, Number right) {
        if (isFloat(left) && isFloat(right)) {
            // Adding zero turns -0.0 into 0.0.
            return Double.compare(left.doubleValue() + 0.0, right.doubleValue() + 0.0);
        }
        if (left.getClass() == right.getClass() && (left instanceof Long || left instanceof Integer)) {
            return Long.compare(left.longValue(), right.longValue());
        }
        int beyond = Integer.compare(beyondFinite(left), beyondFinite(right));
        return beyond != 0 ? beyond : exact(left).compareTo(exact(right));
    }

    private static int beyondFinite(Number number) {
        if (!isFloat(number) || Double.isFinite(number.doubleValue())) {
            return 0;
        }
        return number.doubleValue() < 0 ? -1 : 1;
    }
}
