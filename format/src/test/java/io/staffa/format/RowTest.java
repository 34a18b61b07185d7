package io.staffa.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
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

    @Test
    void givesValuesAsPrimitivesAndWiderClasses() {
        Batch batch = new Batch(Schema.parse("big BIGINT, small SMALLINT, share FLOAT, flag BOOLEAN, none INT"));
        batch.appendRow(5_000_000_000L, 7, 0.5f, true, null);
        Row row = batch.row(0);
        assertThat(row.value("big", long.class)).isEqualTo(5_000_000_000L);
        assertThat(row.value("small", long.class)).isEqualTo(7L);
        assertThat(row.value("small", Integer.class)).isEqualTo(7);
        assertThat(row.value("share", double.class)).isEqualTo(0.5);
        assertThat(row.value("flag", boolean.class)).isTrue();
        assertThat(row.value("none", Integer.class)).isNull();
        assertThatThrownBy(() -> row.value("none", int.class)).hasMessageContainingAll("none", "NULL", "Integer");
        assertThatThrownBy(() -> row.value("big", int.class)).hasMessageContainingAll("big", "Long", "Integer");
    }

    @Test
    void aTimeThatIsTooFineNamesItsUnit() {
        Batch batch = new Batch(Schema.parse("at TIMESTAMPTZ"));
        assertThatThrownBy(() -> batch.appendRow(Instant.ofEpochSecond(1, 123_456_789)))
                .hasMessageContainingAll("nanoseconds", "microseconds", "TIMESTAMPTZ(9)");
    }
}
