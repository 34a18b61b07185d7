package io.staffa.testdata;

import io.staffa.format.DataType;
import io.staffa.testdata.internal.ColumnPath;
import io.staffa.testdata.internal.Domain;
import io.staffa.testdata.internal.Sources;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Literals that suit a dataset's columns: its own values, and those most easily mistaken for them. */
public final class RandomLiterals {
    private final Dice dice;
    private final Dataset data;

    /** Creates a source of literals for this dataset. */
    public RandomLiterals(Dice dice, Dataset data) {
        this.dice = dice;
        this.data = data;
    }

    /** Returns the number of a row, often the first or last of a zone. It is 0 if there are none. */
    public int rowNumber() {
        int row = dice.below(Math.max(1, data.rowCount()));
        int zoneStart = row - row % RandomData.ZONE_ROWS;
        return Math.max(0, dice.oneOf(row, row, row, row, zoneStart, zoneStart - 1, data.rowCount() - 1));
    }

    /** Returns a column's value in a row, or any value of its type if there are no rows. */
    public @Nullable Object valueAt(String column, int row) {
        return data.rowCount() == 0
                ? Sources.any(dice, type(column)).get()
                : ColumnPath.valueIn(data.rows().get(row), data.schema(), column);
    }

    /** Returns any literal that suits a column, NULL included. */
    public @Nullable Object literal(String column) {
        return near(column, rowNumber());
    }

    /** Returns a literal that is usually at or beside a column's value in a row. */
    public @Nullable Object near(String column, int row) {
        DataType type = type(column);
        Object value = dice.oneIn(8) ? Sources.extremes(dice, type).get() : valueAt(column, row);
        if (dice.oneIn(25)) {
            return null;
        }
        Object present = value == null ? Sources.any(dice, type).get() : value;
        return switch (dice.below(10)) {
            case 0, 1 -> neighbour(type, present);
            case 2, 3 -> inAnotherClass(present);
            case 4 -> inAnotherClass(unrepresentable(present));
            default -> present;
        };
    }

    private DataType type(String column) {
        return data.schema().field(column).type();
    }

    private Object neighbour(DataType type, Object value) {
        int direction = dice.oneOf(-1, 1);
        if (value instanceof Double number) {
            return Math.nextAfter(number, direction * Double.POSITIVE_INFINITY);
        }
        if (value instanceof Float number) {
            return Math.nextAfter(number, direction * Double.POSITIVE_INFINITY);
        }
        if (value instanceof String text) {
            return direction > 0
                    ? text + Character.toString(dice.oneOf(0, (int) 'm', Character.MAX_CODE_POINT))
                    : text.substring(0, text.offsetByCodePoints(0, shorter(text.codePointCount(0, text.length()))));
        }
        if (value instanceof byte[] bytes) {
            byte[] other = Arrays.copyOf(bytes, direction > 0 ? bytes.length + 1 : shorter(bytes.length));
            if (other.length > 0 && dice.oneIn(2)) {
                other[other.length - 1]--;
            }
            return other;
        }
        Domain domain = Domain.of(type);
        return domain.value(domain.number(value).add(BigInteger.valueOf(direction)));
    }

    private int shorter(int length) {
        return length == 0 ? 0 : length - dice.magnitude(length);
    }

    /** Returns a value that lies between two of the type's, or beyond them all. */
    private Object unrepresentable(Object value) {
        int direction = dice.oneOf(-1, 1);
        if (value instanceof Number number) {
            if (!Double.isFinite(number.doubleValue()) || dice.oneIn(4)) {
                return dice.<Object>oneOf(
                        Double.NaN,
                        direction * Double.POSITIVE_INFINITY,
                        BigDecimal.valueOf(direction, dice.oneOf(-400, -38, -19, 50, 400)),
                        BigInteger.valueOf(direction).shiftLeft(dice.oneOf(7, 15, 31, 32, 63, 64, 127, 128)));
            }
            BigDecimal exact = Values.exact(number);
            return exact.add(BigDecimal.valueOf(5L * direction, exact.scale() + dice.oneOf(1, 1, 30)));
        }
        if (value instanceof LocalTime time) {
            return time.plusNanos(direction);
        }
        if (isMoment(value)) {
            return dice.oneIn(4)
                    ? dice.oneOf(LocalDate.of(1500, 1, 1), LocalDate.MIN.plusDays(1), LocalDate.MAX.minusDays(1))
                    : Values.instant(value).plusNanos(direction * dice.oneOf(1L, 500_000L, 43_200_000_000_000L));
        }
        return value;
    }

    private Object inAnotherClass(Object value) {
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            BigDecimal exact = Values.exact(number);
            return dice.<Object>oneOf(
                    exact,
                    exact.stripTrailingZeros(),
                    exact.setScale(exact.scale() + 3),
                    exact.toBigInteger(),
                    number.longValue(),
                    number.intValue(),
                    number.shortValue(),
                    number.doubleValue(),
                    number.floatValue());
        }
        if (isMoment(value)) {
            Instant instant = Values.instant(value);
            return dice.<Object>oneOf(
                    instant,
                    LocalDate.ofInstant(instant, ZoneOffset.UTC),
                    LocalDateTime.ofInstant(instant, ZoneOffset.UTC),
                    instant.atOffset(ZoneOffset.ofHours(dice.between(-12, 12))));
        }
        return value;
    }

    private static boolean isMoment(Object value) {
        return value instanceof LocalDate || value instanceof LocalDateTime || value instanceof Instant;
    }
}
