package io.staffa.format.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Converts between Java objects and stored longs or bytes. It refuses whatever it would have to round. */
public final class StoredValues {
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int NANO_DIGITS = 9;
    private static final int SHOWN_CHARACTERS = 80;
    private static final List<String> UNIT_NAMES = List.of("seconds", "milliseconds", "microseconds", "nanoseconds");
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private StoredValues() {}

    /** Returns the least long that a long-backed type stores. */
    public static long min(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, TIME -> 0;
            case DECIMAL -> -max(type);
            default -> ~max(type);
        };
    }

    /** Returns the greatest long that a long-backed type stores. */
    public static long max(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> 1;
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INT, DATE, FLOAT -> Integer.MAX_VALUE;
            case DECIMAL -> POWERS_OF_TEN[type.precision()] - 1;
            case TIME -> SECONDS_PER_DAY * POWERS_OF_TEN[type.precision()] - 1;
            default -> Long.MAX_VALUE;
        };
    }

    public static Object toObject(DataType type, long value) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(value != 0);
            case TINYINT -> Byte.valueOf((byte) value);
            case SMALLINT -> Short.valueOf((short) value);
            case INT -> Integer.valueOf((int) value);
            case BIGINT -> Long.valueOf(value);
            case FLOAT -> Float.valueOf(FloatCodes.toFloat(value));
            case DOUBLE -> Double.valueOf(FloatCodes.toDouble(value));
            case DECIMAL -> BigDecimal.valueOf(value, type.scale());
            case DATE -> LocalDate.ofEpochDay(inRange(type, value));
            case TIME -> LocalTime.ofNanoOfDay(inRange(type, value) * nanosPerUnit(type));
            case TIMESTAMP -> LocalDateTime.ofInstant(toInstant(type, value), ZoneOffset.UTC);
            case TIMESTAMPTZ -> toInstant(type, value);
            case STRING, BINARY, ARRAY, MAP, STRUCT, GEOMETRY ->
                throw new IllegalArgumentException(type + " is not stored as a long");
        };
    }

    public static Object toObject(DataType type, byte[] data, int start, int length) {
        return switch (type.kind()) {
            case STRING -> new String(data, start, length, UTF_8);
            case DECIMAL -> {
                if (length != WideDecimals.BYTES) {
                    throw damaged(type, "of " + length + " bytes");
                }
                yield new BigDecimal(WideDecimals.decode(data, start), type.scale());
            }
            default -> Arrays.copyOfRange(data, start, start + length);
        };
    }

    private static long inRange(DataType type, long value) {
        if (value < min(type) || value > max(type)) {
            throw damaged(type, Long.toString(value));
        }
        return value;
    }

    /** Returns the error for a value in a vector that no writer would have stored. */
    public static StaffaException damaged(DataType type, String value) {
        return new StaffaException(
                "The stored value " + value + " does not fit " + type + ". If it is from a file, that is damaged");
    }

    public static long toLong(DataType type, Object value) {
        try {
            long stored = convert(type, value);
            if (stored >= min(type) && stored <= max(type)) {
                return stored;
            }
        } catch (ArithmeticException e) {
            throw doesNotFit(type, value, e);
        }
        throw doesNotFit(type, value, null);
    }

    public static byte[] toBytes(DataType type, Object value) {
        if (type.kind() == TypeKind.STRING && value instanceof String text) {
            return utf8(text);
        }
        if (type.kind() == TypeKind.BINARY && value instanceof byte[] bytes) {
            return bytes;
        }
        if (type.kind() == TypeKind.DECIMAL && value instanceof Number number) {
            try {
                return WideDecimals.encode(unscaled(exact(number), type.precision(), type.scale()));
            } catch (ArithmeticException e) {
                throw doesNotFit(type, value, e);
            }
        }
        throw wrongClass(type, value);
    }

    /**
     * Returns a finite number's value. A float with a fraction counts as the digits it prints as, which is what
     * was typed.
     */
    public static BigDecimal exact(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        if (number instanceof BigInteger integer) {
            return new BigDecimal(integer);
        }
        if (isPrimitiveInteger(number)) {
            return BigDecimal.valueOf(number.longValue());
        }
        double value = number.doubleValue();
        if (!Double.isFinite(value)) {
            throw new ArithmeticException("not finite");
        }
        return value == Math.rint(value) ? new BigDecimal(value) : new BigDecimal(number.toString());
    }

    /** Returns whether the number is a Long, Integer, Short or Byte. */
    public static boolean isPrimitiveInteger(Object number) {
        return number instanceof Long || number instanceof Integer || number instanceof Short || number instanceof Byte;
    }

    /** Returns the code of the FLOAT or DOUBLE nearest to a number, rounding once. */
    public static long nearestFloat(TypeKind kind, Number number) {
        return kind == TypeKind.FLOAT
                ? FloatCodes.ofFloat(number.floatValue())
                : FloatCodes.ofDouble(number.doubleValue());
    }

    /** Returns whether a finite number's nearest float, whose code is given, is infinite. */
    public static boolean overflows(TypeKind kind, Number number, long code) {
        return Double.isInfinite(FloatCodes.value(kind, code))
                && !(number instanceof Float || (number instanceof Double wide && wide.isInfinite()));
    }

    public static byte[] utf8(String text) {
        for (int i = 0; i < text.length(); i++) {
            // getBytes would silently put '?' in its place.
            if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                throw new StaffaException(
                        "The string " + show(text) + " has half a surrogate pair, which UTF-8 cannot hold");
            }
        }
        return text.getBytes(UTF_8);
    }

    /** Returns a value as it appears in a message. */
    public static String show(@Nullable Object value) {
        String text = value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
        if (text.length() > SHOWN_CHARACTERS) {
            text = text.substring(0, SHOWN_CHARACTERS) + "...";
        }
        return value instanceof String ? "'" + text + "'" : text;
    }

    private static long convert(DataType type, Object value) {
        TypeKind kind = type.kind();
        if (kind.isInteger() && isPrimitiveInteger(value)) {
            return ((Number) value).longValue();
        }
        if (kind.isFloating() && value instanceof Number number) {
            long code = nearestFloat(kind, number);
            if (overflows(kind, number, code)) {
                throw new ArithmeticException("overflow");
            }
            return code;
        }
        if (kind.isNumeric() && value instanceof Number number) {
            return unscaled(exact(number), DataType.MAX_PRECISION, type.scale()).longValueExact();
        }
        if (kind == TypeKind.BOOLEAN && value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        if (kind == TypeKind.DATE && value instanceof LocalDate date) {
            return date.toEpochDay();
        }
        if (kind == TypeKind.TIME && value instanceof LocalTime time) {
            return units(type, time.atDate(LocalDate.EPOCH).toInstant(ZoneOffset.UTC), value);
        }
        if (kind == TypeKind.TIMESTAMP && value instanceof LocalDateTime time) {
            return units(type, time.toInstant(ZoneOffset.UTC), value);
        }
        if (kind == TypeKind.TIMESTAMPTZ && value instanceof Instant time) {
            return units(type, time, value);
        }
        if (kind == TypeKind.TIMESTAMPTZ && value instanceof OffsetDateTime time) {
            return convert(type, time.toInstant());
        }
        throw wrongClass(type, value);
    }

    private static BigInteger unscaled(BigDecimal value, int precision, int scale) {
        if (value.signum() == 0) {
            return BigInteger.ZERO;
        }
        // Checked first, as rescaling a number with a huge exponent takes minutes.
        long wholeDigits = (long) value.precision() - value.scale();
        if (wholeDigits > precision - scale || wholeDigits <= -scale) {
            throw new ArithmeticException("out of range");
        }
        return value.setScale(scale, RoundingMode.UNNECESSARY).unscaledValue();
    }

    private static long units(DataType type, Instant time, Object given) {
        long seconds = time.getEpochSecond();
        int nanos = time.getNano();
        if (nanos % nanosPerUnit(type) != 0) {
            throw tooFine(type, given, nanos);
        }
        long perSecond = POWERS_OF_TEN[type.precision()];
        // Borrowing a second keeps the product in range for the least values.
        int borrowed = seconds < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(seconds + borrowed, perSecond), nanos / nanosPerUnit(type) - borrowed * perSecond);
    }

    private static Instant toInstant(DataType type, long value) {
        long perSecond = POWERS_OF_TEN[type.precision()];
        return Instant.ofEpochSecond(
                Math.floorDiv(value, perSecond), Math.floorMod(value, perSecond) * nanosPerUnit(type));
    }

    private static long nanosPerUnit(DataType type) {
        return POWERS_OF_TEN[NANO_DIGITS - type.precision()];
    }

    private static StaffaException tooFine(DataType type, Object value, int nanos) {
        int digits = nanos % 1000 != 0 ? 9 : nanos % 1_000_000 != 0 ? 6 : 3;
        return new StaffaException(show(value) + " does not fit " + type + ", which would lose its "
                + UNIT_NAMES.get(digits / 3) + ". Truncate it to " + UNIT_NAMES.get(type.precision() / 3)
                + ", or declare the column " + type.kind() + "(" + digits + ")");
    }

    private static StaffaException doesNotFit(DataType type, Object value, @Nullable Throwable cause) {
        return new StaffaException(show(value) + " does not fit " + type, cause);
    }

    public static StaffaException wrongClass(DataType type, Object value) {
        return new StaffaException(
                show(value) + " (" + value.getClass().getSimpleName() + ") is not a value of type " + type);
    }

    /** Returns a date or time on one time line, in UTC, or null if the value is neither. */
    public static @Nullable Instant onTimeLine(Object value) {
        if (value instanceof LocalDate date) {
            return date.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        if (value instanceof LocalTime time) {
            return time.atDate(LocalDate.EPOCH).toInstant(ZoneOffset.UTC);
        }
        if (value instanceof LocalDateTime time) {
            return time.toInstant(ZoneOffset.UTC);
        }
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        return value instanceof Instant time ? time : null;
    }
}
