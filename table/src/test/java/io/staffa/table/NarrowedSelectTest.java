package io.staffa.table;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.reader.Scan;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A scan that selects by a schema gives only the struct fields that the schema names. */
class NarrowedSelectTest {
    private static final int ROWS = 6000;
    private static final String COLUMNS = "id INT, s #, l ARRAY<#>, m MAP<INT, #>";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"1, false", "1, true", "3, false", "3, true"})
    void leavesFieldsOutInAnyOrder(int files, boolean grouped) {
        Dice dice = new Dice(1);
        Dataset whole = Dataset.generate(
                COLUMNS.replace("#", "STRUCT<pad BINARY, rank INT, n INT>"),
                ROWS,
                id -> rowOf(id, List.of(dice.bytes(200), -id, id)));
        Dataset narrow =
                Dataset.generate(COLUMNS.replace("#", "STRUCT<n INT>"), ROWS, id -> rowOf(id, Map.of("n", id)));
        WriterOptions layout = WriterOptions.defaults().sortBy("id").blockletRows(1024);
        try (StaffaWriter writer = TableEditor.at(folder.resolve("t"))
                .create(
                        whole.schema(),
                        TableOptions.defaults()
                                .layout(grouped ? layout.columnGroup("s, l, m") : layout)
                                .files(files))) {
            writer.write(whole.toBatch());
            writer.commit();
        }
        try (Table table = Table.open(folder.resolve("t"))) {
            Scan scan = table.scan().select(narrow.schema());
            assertRows(scan, narrow);
            if (!grouped) {
                assertThat(table.ioStats().bytesRead()).isLessThan(ROWS * 100L);
            }
            assertRows(scan.limit(1500), narrow.slice(0, 1500));
            assertRows(scan.filter(Filter.equal("s.rank", -8)), narrow.slice(8, 9));
            assertRows(scan.orderBy("id DESC"), narrow.sortBy("id DESC"));
            Dataset ranked = narrow.sortBy("s.n DESC, id");
            assertRows(scan.orderBy("s.rank, id"), ranked);
            assertRows(scan.orderBy("s.rank, id").limit(20), ranked.slice(0, 20));
            assertRows(scan.orderBy("s.n DESC, id").limit(20), ranked.slice(0, 20));
        }
    }

    private static List<Object> rowOf(int id, Object struct) {
        return id % 7 == 0 ? row(id, null, null, null) : row(id, struct, row(struct, null), Map.of(id, struct));
    }

    private static void assertRows(Scan scan, Dataset expected) {
        List<Row> rows = scan.rows();
        Schema schema = rows.get(0).schema();
        assertThat(expected.firstDifference(Dataset.of(schema, rows))).isEmpty();
    }
}
