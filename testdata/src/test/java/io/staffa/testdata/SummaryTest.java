package io.staffa.testdata;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SummaryTest {
    @Test
    void skipsNullAndNeverWraps() {
        Summary summary = new Summary(row(Long.MAX_VALUE, null, 2L, Long.MAX_VALUE, 0L));
        assertThat(summary.count()).isEqualTo(4);
        assertThat(summary.min()).isEqualTo(0L);
        assertThat(summary.max()).isEqualTo(Long.MAX_VALUE);
        assertThat(summary.sum()).isEqualTo(new BigDecimal("18446744073709551616"));
        assertThat(summary.mean()).isEqualTo(0x1p62);
    }

    @Test
    void isNullOverNoValues() {
        Summary summary = new Summary(row(null, null));
        assertThat(summary.count()).isZero();
        assertThat(row(summary.min(), summary.max(), summary.sum(), summary.mean()))
                .containsOnlyNulls();
    }

    @Test
    void countsBothZerosAndEveryNanOnce() {
        double otherNan = Double.longBitsToDouble(-1);
        Summary summary = new Summary(row(otherNan, -0.0, null, 0.0, Double.NaN, 1.0));
        assertThat(summary.countDistinct()).isEqualTo(3);
        assertThat(Values.describe(row(summary.quantileDisc(BigDecimal.ZERO), summary.quantileDisc(BigDecimal.ONE))))
                .isEqualTo(Values.describe(row(0.0, Double.NaN)));
    }

    @Test
    void aQuantileIsTheLeastValueThatCoversItsFraction() {
        Summary summary = new Summary(row(40, 10, null, 30, 20));
        assertThat(Stream.of("0", "0.25", "0.2501", "0.5", "0.76", "1")
                        .map(BigDecimal::new)
                        .map(summary::quantileDisc))
                .containsExactly(10, 10, 20, 20, 40, 40);
        assertThat(new Summary(row(null, null)).quantileDisc(BigDecimal.ONE)).isNull();
    }

    @Test
    void addsFloatsWithoutRounding() {
        Summary summary = new Summary(row(0x1p60, 1.0, -0x1p60));
        assertThat(summary.sum()).isEqualTo(BigDecimal.ONE);
        assertThat(summary.floatingSumError()).isEqualTo(3 * 1024.0);
        assertThat(new Summary(row(1.0, Double.NEGATIVE_INFINITY)).sum()).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(new Summary(row(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)).mean())
                .isNaN();
    }
}
