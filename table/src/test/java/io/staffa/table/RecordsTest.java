package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Batch;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.writer.StaffaWriter;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordsTest {
    enum Rock {
        GRANITE,
        GABBRO
    }

    record Route(String name, Integer grade) {}

    record Peak(
            String name,
            int metres,
            Rock rock,
            LocalDate climbed,
            Route usual,
            List<Route> routes,
            Map<Rock, List<Long>> samples) {}

    record Height(long METRES, String name) {}

    record Tree(List<Tree> children) {}

    record Tagged(Set<String> tags) {}

    record Checked(int metres) {
        Checked {
            if (metres < 0) {
                throw new IllegalArgumentException("below the sea");
            }
        }
    }

    @TempDir
    Path folder;

    @Test
    void recordsComeBackFromATable() {
        List<Peak> peaks = List.of(
                new Peak(
                        "Ben Nevis",
                        1345,
                        Rock.GRANITE,
                        LocalDate.of(1771, 8, 17),
                        new Route("Track", null),
                        Arrays.asList(new Route("Tower", 3), null),
                        Map.of(Rock.GABBRO, List.of(1L))),
                new Peak(null, 0, null, null, null, null, null));
        TableEditor editor = TableEditor.at(folder.resolve("t"));
        try (StaffaWriter writer = editor.create(Schema.of(Peak.class), TableOptions.defaults())) {
            peaks.forEach(writer::writeRecord);
            writer.commit();
        }
        try (StaffaWriter writer = editor.append(Schema.parse("name STRING, rock STRING, metres INT"))) {
            assertThatThrownBy(() -> writer.writeRecord(new Route("x", 1)))
                    .hasMessageContaining("Route.grade matches no column");
            assertThatThrownBy(() -> writer.writeRecord(new Height(1L << 40, "x")))
                    .hasMessageContaining("\"metres\"");
            writer.writeRecord(new Height(-1, "Hole"));
            writer.commit();
        }
        try (Table table = Table.open(folder.resolve("t"))) {
            List<Row> rows = table.scan().orderBy("metres DESC").rows();
            assertThat(rows.subList(0, 2)).map(row -> row.as(Peak.class)).isEqualTo(peaks);
            assertThat(rows.get(2).as(Height.class)).isEqualTo(new Height(-1, "Hole"));
        }
    }

    @Test
    void aSchemaFollowsTheComponents() {
        assertThat(Schema.of(Peak.class))
                .isEqualTo(Schema.parse("name STRING, metres INT NOT NULL, rock STRING, climbed DATE,"
                        + " usual STRUCT<name STRING, grade INT>, routes ARRAY<STRUCT<name STRING, grade INT>>,"
                        + " samples MAP<STRING, ARRAY<BIGINT>>"));
        assertThatThrownBy(() -> Schema.of(Tree.class)).hasMessageContaining("Tree holds itself");
        assertThatThrownBy(() -> Schema.of(Tagged.class)).hasMessageContainingAll("Tagged.tags", "Set");
    }

    @Test
    void aValueThatAComponentCannotHoldIsNamed() {
        assertThatThrownBy(() -> row("metres INT", (Object) null).as(Checked.class))
                .hasMessageContainingAll("Checked.metres", "NULL");
        assertThatThrownBy(() -> row("metres BIGINT", 1).as(Checked.class))
                .isInstanceOf(StaffaException.class)
                .hasMessageContainingAll("Checked.metres", "Long");
        assertThatThrownBy(() -> row("feet INT", 1).as(Checked.class))
                .hasMessageContainingAll("Checked.metres", "feet");
        assertThatThrownBy(() -> row("children INT", 1).as(Tree.class))
                .hasMessageContainingAll("Tree.children", "ARRAY");
        assertThatThrownBy(() -> row("metres INT", -1).as(Checked.class)).hasMessage("below the sea");
    }

    @Test
    void rowsAreEqualByNamesAndValues() {
        String columns = "a DOUBLE, b FLOAT, c MAP<BINARY, ARRAY<BINARY>>, d INT";
        Row row = row(columns, Double.NaN, 0.0f, Map.of(new byte[] {1}, List.of(new byte[] {2})), null);
        assertThat(row)
                .isEqualTo(row(
                        columns.toUpperCase(Locale.ROOT),
                        Double.NaN,
                        -0.0f,
                        Map.of(new byte[] {1}, List.of(new byte[] {2})),
                        null))
                .hasSameHashCodeAs(row(
                        columns.toUpperCase(Locale.ROOT),
                        Double.NaN,
                        -0.0f,
                        Map.of(new byte[] {1}, List.of(new byte[] {2})),
                        null))
                .isNotEqualTo(row(columns, Double.NaN, 0.0f, Map.of(new byte[] {1}, List.of(new byte[] {3})), null));
        assertThat(row("a INT", 1)).isNotEqualTo(row("b INT", 1)).isNotEqualTo(row("a BIGINT", 1));
    }

    private static Row row(String columns, Object... values) {
        Batch batch = new Batch(Schema.parse(columns));
        batch.appendRow(values);
        return batch.row(0);
    }
}
