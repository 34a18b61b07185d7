package io.staffa.testdata;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import org.junit.jupiter.api.Test;

class ValuesTest {
    private static final double NEGATIVE_NAN = Double.longBitsToDouble(0xfff8_0000_0000_0001L);

    @Test
    void numbersOfAnyClassOrderExactlyWithNanGreatest() {
        assertAscending(
                Double.NEGATIVE_INFINITY,
                new BigDecimal("-1e400"),
                (byte) -1,
                -0.0,
                new BigDecimal("0.1"),
                0.1,
                0.1f,
                0x1p53,
                (1L << 53) + 1,
                Long.MAX_VALUE,
                0x1p63,
                Float.POSITIVE_INFINITY,
                NEGATIVE_NAN);
    }

    @Test
    void zerosAndNansAreEqualButNotIdentical() {
        assertThat(Values.compare(-0.0, 0.0)).isZero();
        assertThat(Values.compare(NEGATIVE_NAN, Float.NaN)).isZero();
        assertThat(Values.identical(-0.0, 0.0)).isFalse();
        assertThat(Values.identical(NEGATIVE_NAN, Double.NaN)).isFalse();
        assertThat(Values.identical(NEGATIVE_NAN, NEGATIVE_NAN)).isTrue();
        assertThat(Values.identical(1, 1L)).isFalse();
        assertThat(Values.identical(new BigDecimal("1.0"), new BigDecimal("1.00")))
                .isFalse();
        assertThat(Values.identical(new byte[] {1}, new byte[] {1})).isTrue();
    }

    @Test
    void textOrdersByUnsignedUtf8Bytes() {
        assertAscending("", "\0", "Z", "a", "a\0", "é", Character.toString(0xffff), Character.toString(0x10000));
        assertAscending(new byte[0], new byte[] {0}, new byte[] {127}, new byte[] {-128}, new byte[] {-1, 0});
    }

    @Test
    void datesAndTimestampsMixInUtc() {
        assertAscending(
                OffsetDateTime.parse("2001-03-01T01:00+02:00"),
                LocalDate.parse("2001-03-01"),
                LocalDateTime.parse("2001-03-01T00:00:00.000000001"),
                Instant.parse("2001-03-01T00:00:01Z"));
    }

    private static void assertAscending(Object... values) {
        for (int i = 0; i < values.length; i++) {
            for (int j = 0; j < values.length; j++) {
                assertThat(Integer.signum(Values.compare(values[i], values[j])))
                        .as("%s against %s", values[i], values[j])
                        .isEqualTo(Integer.compare(i, j));
            }
        }
    }
}
