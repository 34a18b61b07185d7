package io.staffa.format.internal.filter;

import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.value.FloatCodes;
import io.staffa.format.internal.value.StoredValues;
import io.staffa.format.internal.value.WideDecimals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;

/** Where a literal falls among a column's stored values: those equal to it lie between two cuts, and may be none. */
record Literal(Cut below, Cut above) {
    private static final int NANO_DIGITS = 9;
    private static final BigDecimal BEYOND_ANY_VALUE = BigDecimal.TEN.pow(DataType.MAX_PRECISION);

    static Literal of(String column, DataType type, Object value) {
        TypeKind kind = type.kind();
        if (kind.isInteger() && StoredValues.isPrimitiveInteger(value)) {
            return exactly(((Number) value).longValue());
        }
        if (kind.isFloating() && value instanceof Number number) {
            long code = StoredValues.nearestFloat(kind, number);
            if (!StoredValues.overflows(kind, number, code)) {
                return ofFloat(kind, code);
            }
            // A number past the greatest float is still not infinite.
            Cut beforeInfinity = number.doubleValue() < 0 ? Cut.above(code) : Cut.below(code);
            return new Literal(beforeInfinity, beforeInfinity);
        }
        if (kind.isNumeric() && value instanceof Number number) {
            if ((number instanceof Double || number instanceof Float) && !Double.isFinite(number.doubleValue())) {
                return beyond(number.doubleValue() < 0 ? -1 : 1);
            }
            return ofUnits(type, StoredValues.exact(number), type.scale());
        }
        if (kind == TypeKind.DATE && value instanceof LocalDate date) {
            return exactly(date.toEpochDay());
        }
        Instant time = kind == TypeKind.DATE || kind.hasTime() ? StoredValues.onTimeLine(value) : null;
        if (time != null && (kind == TypeKind.TIME) == (value instanceof LocalTime)) {
            return ofTime(type, time);
        }
        if (kind == TypeKind.BOOLEAN && value instanceof Boolean truth) {
            return exactly(truth ? 1 : 0);
        }
        if ((kind == TypeKind.STRING && value instanceof String)
                || (kind == TypeKind.BINARY && value instanceof byte[])) {
            byte[] bytes = StoredValues.toBytes(type, value).clone();
            return new Literal(Cut.below(bytes), Cut.above(bytes));
        }
        throw new StaffaException("Column \"" + column + "\" is " + type + ", and cannot be compared with "
                + StoredValues.show(value) + " (" + value.getClass().getSimpleName() + ")");
    }

    private static Literal exactly(long value) {
        return new Literal(Cut.below(value), Cut.above(value));
    }

    private static Literal beyond(int sign) {
        return sign < 0 ? new Literal(Cut.BOTTOM, Cut.BOTTOM) : new Literal(Cut.TOP, Cut.TOP);
    }

    private static Literal ofFloat(TypeKind kind, long code) {
        double value = FloatCodes.value(kind, code);
        if (Double.isNaN(value)) {
            return new Literal(Cut.above(FloatCodes.of(kind, Double.POSITIVE_INFINITY)), Cut.TOP);
        }
        return value == 0
                ? new Literal(Cut.below(FloatCodes.of(kind, -0.0)), Cut.above(FloatCodes.of(kind, 0.0)))
                : exactly(code);
    }

    private static Literal ofTime(DataType type, Instant time) {
        if (type.kind() != TypeKind.DATE) {
            BigDecimal seconds =
                    BigDecimal.valueOf(time.getEpochSecond()).add(BigDecimal.valueOf(time.getNano(), NANO_DIGITS));
            return ofUnits(type, seconds, type.precision());
        }
        long day = Math.floorDiv(time.getEpochSecond(), 86_400L);
        return time.equals(Instant.ofEpochSecond(day * 86_400))
                ? exactly(day)
                : new Literal(Cut.above(day), Cut.above(day));
    }

    /** Places a number among values that count in units of 10^-scale. */
    private static Literal ofUnits(DataType type, BigDecimal number, int scale) {
        // Both ends are settled without rescaling, which takes minutes for a huge exponent.
        if (number.abs().compareTo(BEYOND_ANY_VALUE.scaleByPowerOfTen(-scale)) >= 0) {
            return beyond(number.signum());
        }
        BigInteger floor = number.abs().compareTo(BigDecimal.valueOf(1, scale)) < 0
                ? BigInteger.valueOf(Math.min(0, number.signum()))
                : number.setScale(scale, RoundingMode.FLOOR).unscaledValue();
        Literal whole;
        if (!type.isLongBacked()) {
            byte[] bytes = WideDecimals.encode(floor);
            whole = new Literal(Cut.below(bytes), Cut.above(bytes));
        } else {
            whole = floor.bitLength() < Long.SIZE ? exactly(floor.longValue()) : beyond(floor.signum());
        }
        return new BigDecimal(floor, scale).compareTo(number) == 0 ? whole : new Literal(whole.above, whole.above);
    }
}
