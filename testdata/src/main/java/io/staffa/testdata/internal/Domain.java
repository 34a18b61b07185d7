package io.staffa.testdata.internal;

import io.staffa.format.DataType;
import io.staffa.format.TypeKind;
import io.staffa.testdata.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/** The values of a type that counts in whole steps, numbered from {@code min} to {@code max}. */
public record Domain(DataType type, BigInteger min, BigInteger max) {
    private static final int NANO_DIGITS = 9;
    private static final int SECONDS_PER_DAY = 86_400;

    public static boolean covers(DataType type) {
        return !type.kind().isFloating()
                && type.kind() != TypeKind.STRING
                && type.kind() != TypeKind.BINARY
                && !type.kind().isNested();
    }

    public static Domain of(DataType type) {
        BigInteger power = BigInteger.TEN.pow(type.precision());
        return switch (type.kind()) {
            case BOOLEAN -> new Domain(type, BigInteger.ZERO, BigInteger.ONE);
            case TINYINT -> signed(type, Byte.MAX_VALUE);
            case SMALLINT -> signed(type, Short.MAX_VALUE);
            case INT, DATE -> signed(type, Integer.MAX_VALUE);
            case BIGINT, TIMESTAMP, TIMESTAMPTZ -> signed(type, Long.MAX_VALUE);
            case DECIMAL -> new Domain(type, BigInteger.ONE.subtract(power), power.subtract(BigInteger.ONE));
            case TIME ->
                new Domain(
                        type,
                        BigInteger.ZERO,
                        power.multiply(BigInteger.valueOf(SECONDS_PER_DAY)).subtract(BigInteger.ONE));
            case FLOAT, DOUBLE, STRING, BINARY, ARRAY, MAP, STRUCT, GEOMETRY ->
                throw new IllegalArgumentException(type + " has no whole steps");
        };
    }

    private static Domain signed(DataType type, long max) {
        return new Domain(type, BigInteger.valueOf(-max - 1), BigInteger.valueOf(max));
    }

    /** Returns the value with this number, or the nearest one that the type holds. */
    public Object value(BigInteger number) {
        BigInteger held = number.max(min).min(max);
        return switch (type.kind()) {
            case BOOLEAN -> held.signum() != 0;
            case TINYINT -> held.byteValueExact();
            case SMALLINT -> held.shortValueExact();
            case INT -> held.intValueExact();
            case BIGINT -> held.longValueExact();
            case DATE -> LocalDate.ofEpochDay(held.longValueExact());
            case TIME -> LocalTime.ofInstant(instant(held), ZoneOffset.UTC);
            case TIMESTAMP -> LocalDateTime.ofInstant(instant(held), ZoneOffset.UTC);
            case TIMESTAMPTZ -> instant(held);
            default -> new BigDecimal(held, type.scale());
        };
    }

    /** Returns the number of a value of this type. */
    public BigInteger number(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? BigInteger.ONE : BigInteger.ZERO;
        }
        if (value instanceof Number number) {
            return Values.exact(number).movePointRight(type.scale()).toBigIntegerExact();
        }
        if (value instanceof LocalDate date) {
            return BigInteger.valueOf(date.toEpochDay());
        }
        Instant instant = Values.instant(value instanceof LocalTime time ? time.atDate(LocalDate.EPOCH) : value);
        return BigDecimal.valueOf(instant.getEpochSecond())
                .add(BigDecimal.valueOf(instant.getNano(), NANO_DIGITS))
                .movePointRight(type.precision())
                .toBigIntegerExact();
    }

    /** Returns the numbers at and beside both ends, zero, and the edges of an int and a long. */
    public List<BigInteger> edges() {
        BigInteger intEdge = BigInteger.ONE.shiftLeft(Integer.SIZE - 1);
        BigInteger longEdge = BigInteger.ONE.shiftLeft(Long.SIZE - 1);
        return Stream.of(min, max, BigInteger.ZERO, intEdge, longEdge, longEdge.negate(), longEdge.shiftLeft(1))
                .flatMap(edge -> Stream.of(edge.subtract(BigInteger.ONE), edge, edge.add(BigInteger.ONE)))
                .toList();
    }

    private Instant instant(BigInteger units) {
        BigInteger[] parts = units.multiply(BigInteger.TEN.pow(NANO_DIGITS - type.precision()))
                .divideAndRemainder(BigInteger.TEN.pow(NANO_DIGITS));
        return Instant.ofEpochSecond(parts[0].longValueExact(), parts[1].longValueExact());
    }
}
