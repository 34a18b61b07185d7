package io.staffa.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class RowTest {
    @Test
    void givesValuesWithoutMakingObjects() {
        Batch batch = new Batch(Schema.parse("price DECIMAL(9,2), weight FLOAT, name STRING"));
        batch.appendRow(null, 1f, "first");
        batch.appendRow(new BigDecimal("12.5"), -0.5f, "Zoë");
        assertThat(batch.row(0).isNull(0)).isTrue();
        Row row = batch.row(1);
        assertThat(row.isNull(0)).isFalse();
        assertThat(row.longAt(0)).isEqualTo(1250);
        assertThat(row.doubleAt(1)).isEqualTo(-0.5);
        assertThat(UTF_8.decode(row.bytesAt(2)).toString()).isEqualTo("Zoë");
    }
}
