package io.staffa.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExactCastTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.1",
                "0.10",
                "0.30000000000000004",
                "9007199254740992",
                "200000000000000000000000.0",
                "5.684341886080802E-14",
                "0.00"
            })
    void aDoubleTakesWhatItEqualsOrPrintsAs(String number) {
        assertThat(cast(new BigDecimal(number), DataType.DOUBLE)).isEqualTo(Double.valueOf(number));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.10000000000000001", "0.30000000000000005", "9007199254740993", "1e400", "1e-400"})
    void aDoubleRefusesWhatItWouldChange(String number) {
        assertThatThrownBy(() -> cast(new BigDecimal(number), DataType.DOUBLE)).hasMessageContaining("does not fit");
    }

    @Test
    void floatsAndTimesAreNeverRounded() {
        assertThat(cast(Double.NaN, DataType.FLOAT)).isEqualTo(Float.NaN);
        assertThat(cast(Instant.EPOCH, DataType.DATE)).isEqualTo(LocalDate.EPOCH);
        assertThatThrownBy(() -> cast(0.1, DataType.FLOAT)).isInstanceOf(StaffaException.class);
        assertThatThrownBy(() -> cast(16_777_217, DataType.FLOAT)).isInstanceOf(StaffaException.class);
        assertThatThrownBy(() -> cast(Instant.ofEpochSecond(1), DataType.DATE)).isInstanceOf(StaffaException.class);
    }

    private static Object cast(Object value, DataType type) {
        ColumnVector vector = ColumnVector.of(type);
        vector.appendExact(value);
        return vector.value(0);
    }
}
