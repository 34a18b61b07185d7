package io.staffa.format.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class FloatCodesTest {
    @Test
    void codesSortAsSqlDoesWithEveryNaNLast() {
        double negativeNaN = Double.longBitsToDouble(0xFFF8000000000001L);
        double[] ascending = {
            Double.NEGATIVE_INFINITY,
            -Double.MAX_VALUE,
            -1,
            -Double.MIN_VALUE,
            -0.0,
            0.0,
            Double.MIN_VALUE,
            1,
            Double.POSITIVE_INFINITY,
            Double.NaN,
            negativeNaN
        };
        assertThat(Arrays.stream(ascending).mapToLong(FloatCodes::ofDouble).toArray())
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(Arrays.stream(ascending)
                        .mapToLong(value -> FloatCodes.ofFloat((float) value))
                        .toArray())
                .isSorted();
    }

    @Test
    void everyBitSurvives() {
        new SplittableRandom(4).longs(10_000).forEach(code -> {
            assertThat(FloatCodes.ofDouble(FloatCodes.toDouble(code))).isEqualTo(code);
            assertThat(FloatCodes.ofFloat(FloatCodes.toFloat(code))).isEqualTo((int) code);
        });
    }
}
