package io.staffa.hadoop.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.hadoop.StaffaInput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class InputSettingsTest {
    @Test
    void aFilterSurvivesTheJobFile() throws IOException {
        Filter filter = Filter.or(
                Filter.in(
                        "${user.name}",
                        null,
                        "\0<\ud800",
                        true,
                        (byte) 1,
                        (short) 1,
                        1,
                        Long.MIN_VALUE,
                        0.1f,
                        -0.0,
                        Double.NaN,
                        Double.MIN_VALUE,
                        BigInteger.TEN,
                        new BigDecimal("1.50E+400"),
                        LocalDate.MIN,
                        LocalTime.MAX,
                        LocalDateTime.MAX,
                        Instant.MIN,
                        OffsetDateTime.MAX),
                Filter.not(Filter.and(Filter.like("a", "%\\_"), Filter.isNull("b"), Filter.all())),
                new Filter.ColumnComparison("a", Filter.Operator.LESS, "b"));
        assertThat(shipped(filter)).isEqualTo(filter);
        byte[] bytes = {0, -1};
        assertThat(((Filter.Comparison) shipped(Filter.equal("a", bytes))).literal())
                .isEqualTo(bytes);
        assertThatThrownBy(() -> shipped(Filter.equal("a", List.of()))).hasMessageContaining("cannot hold");
    }

    @Test
    void aSpatialFilterSurvivesToTheLastBit() throws IOException {
        Filter filter = Filter.or(
                Filter.inBox("p", 170.1, -95, -170.1, 0.1 + 0.2),
                Filter.contains("p", Geometries.parse("POINT EMPTY")),
                Filter.within("p", Geometries.parse("POLYGON ((0 0, 9 0, 9 9, 0 0), (5 1, 8 1, 8 4, 5 1))")),
                Filter.withinDistance("p", Geometries.point(Double.MIN_VALUE, 6e6), 1.0 / 3),
                Filter.withinMetres("p", 2.35, 48.85, Double.POSITIVE_INFINITY));
        assertThat(shipped(filter)).isEqualTo(filter);
        assertThatThrownBy(() -> shipped(Filter.withinMetres("p", Double.NaN, 0, 1)))
                .hasMessageContaining("NaN");
    }

    private static Filter shipped(Filter filter) throws IOException {
        Configuration client = new Configuration(false);
        StaffaInput.filter(client, filter);
        ByteArrayOutputStream xml = new ByteArrayOutputStream();
        client.writeXml(xml);
        Configuration task = new Configuration(false);
        task.addResource(new ByteArrayInputStream(xml.toByteArray()));
        return InputSettings.filter(task);
    }
}
