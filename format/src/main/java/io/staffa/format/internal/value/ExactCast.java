package io.staffa.format.internal.value;

import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** Gives a value the class of another type. It refuses a number that a float would change, and the vector the rest. */
public final class ExactCast {
    private ExactCast() {}

    public static Object to(DataType type, Object value) {
        TypeKind kind = type.kind();
        if (kind.isFloating() && value instanceof Number number && !fits(kind, number)) {
            throw new StaffaException(StoredValues.show(value) + " does not fit " + type);
        }
        Object local = value instanceof Instant instant ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : value;
        local = local instanceof LocalDate date ? date.atStartOfDay() : local;
        if (local instanceof LocalDateTime time && kind == TypeKind.TIMESTAMPTZ) {
            return time.toInstant(ZoneOffset.UTC);
        }
        if (local instanceof LocalDateTime time
                && kind == TypeKind.DATE
                && time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            return time.toLocalDate();
        }
        return local;
    }

    private static boolean fits(TypeKind kind, Number number) {
        double nearest = nearest(kind, number);
        if (number instanceof Double || number instanceof Float) {
            return Double.compare(nearest, number.doubleValue()) == 0;
        }
        if (!Double.isFinite(nearest)) {
            return false;
        }
        BigDecimal exact = StoredValues.exact(number);
        return exact.compareTo(new BigDecimal(nearest)) == 0
                || (exact.scale() > 0 && isShortest(kind, exact.stripTrailingZeros(), nearest));
    }

    /** Returns whether a float prints as these digits. Before Java 19, {@code toString} may give more than the fewest. */
    private static boolean isShortest(TypeKind kind, BigDecimal digits, double nearest) {
        BigDecimal held = new BigDecimal(nearest);
        int count = digits.precision();
        if (count > 1 && nearest(kind, held.round(new MathContext(count - 1, RoundingMode.HALF_EVEN))) == nearest) {
            return false;
        }
        BigDecimal closest = held.round(new MathContext(count, RoundingMode.HALF_EVEN));
        // Below a power of two floats lie closer together, so the closest digits may be another's.
        return closest.compareTo(digits) == 0 || nearest(kind, closest) != nearest;
    }

    private static double nearest(TypeKind kind, Number number) {
        return kind == TypeKind.FLOAT ? number.floatValue() : number.doubleValue();
    }
}
