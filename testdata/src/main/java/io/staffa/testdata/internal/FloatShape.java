package io.staffa.testdata.internal;

import io.staffa.format.TypeKind;
import io.staffa.testdata.Dice;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Supplier;

/** Shapes of FLOAT and DOUBLE values. */
enum FloatShape {
    RANDOM_BITS,
    EXTREMES,
    ZEROS_AND_NANS,
    FULL_PRECISION,
    DECIMAL_LIKE,
    DECIMAL_LIKE_WITH_EXCEPTIONS;

    /** The zeros and NaNs come first. */
    private static final List<Object> DOUBLES = List.of(
            0.0,
            -0.0,
            Double.NaN,
            Double.longBitsToDouble(0xfff8_0000_0000_0000L),
            Double.longBitsToDouble(0x7ff0_0000_0000_0001L),
            Double.longBitsToDouble(0xfff0_0000_0000_0001L),
            Double.longBitsToDouble(Long.MAX_VALUE),
            Double.longBitsToDouble(-1L),
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            Double.MAX_VALUE,
            -Double.MAX_VALUE,
            Double.MIN_VALUE,
            -Double.MIN_VALUE,
            Double.MIN_NORMAL,
            0x1p53,
            0x1p63,
            -0x1p63,
            0.1,
            -1.0);

    private static final List<Object> FLOATS = List.of(
            0f,
            -0f,
            Float.NaN,
            Float.intBitsToFloat(0xffc0_0000),
            Float.intBitsToFloat(0x7f80_0001),
            Float.intBitsToFloat(0xff80_0001),
            Float.intBitsToFloat(Integer.MAX_VALUE),
            Float.intBitsToFloat(-1),
            Float.POSITIVE_INFINITY,
            Float.NEGATIVE_INFINITY,
            Float.MAX_VALUE,
            -Float.MAX_VALUE,
            Float.MIN_VALUE,
            -Float.MIN_VALUE,
            Float.MIN_NORMAL,
            0x1p24f,
            0x1p63f,
            -0x1p63f,
            0.1f,
            -1f);

    private static final int ZERO_AND_NAN_COUNT = 8;

    Supplier<Object> source(Dice dice, TypeKind kind) {
        List<Object> extremes = kind == TypeKind.FLOAT ? FLOATS : DOUBLES;
        int scale = dice.between(-1, 5);
        int range = 100 * dice.magnitude(1_000_000);
        int low = dice.oneOf(0, 1, -range / 2);
        int rarity = 4 + dice.magnitude(1000);
        Supplier<Object> decimalLike = () -> nearest(kind, BigDecimal.valueOf(low + (long) dice.below(range), scale));
        return switch (this) {
            case RANDOM_BITS -> () -> randomBits(dice, kind);
            case EXTREMES -> () -> dice.pick(extremes);
            case ZEROS_AND_NANS -> {
                List<Object> few = dice.some(extremes.subList(0, dice.oneOf(2, ZERO_AND_NAN_COUNT)), 3);
                yield () -> dice.pick(few);
            }
            case FULL_PRECISION -> () -> nearest(kind, dice.bits() * 0x1p-63 * range);
            case DECIMAL_LIKE -> decimalLike;
            case DECIMAL_LIKE_WITH_EXCEPTIONS ->
                () -> dice.oneIn(rarity) ? dice.oneOf(dice.pick(extremes), randomBits(dice, kind)) : decimalLike.get();
        };
    }

    private static Object randomBits(Dice dice, TypeKind kind) {
        if (kind == TypeKind.FLOAT) {
            return Float.intBitsToFloat((int) dice.bits());
        }
        return Double.longBitsToDouble(dice.bits());
    }

    private static Object nearest(TypeKind kind, Number number) {
        if (kind == TypeKind.FLOAT) {
            return number.floatValue();
        }
        return number.doubleValue();
    }
}
