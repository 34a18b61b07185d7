package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpatialPartitionTest {
    private static final Schema SCHEMA = Schema.parse("id INT, p GEOMETRY, x DOUBLE, y DOUBLE");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"kd(p)", "str(p)", "quadtree(p)", "kd(x, y)", "str(x, y)", "quadtree(x, y)"})
    void aPlaceIsInOneFile(String partitioner) {
        write(
                editor().create(
                                SCHEMA,
                                TableOptions.defaults().partitionBy(partitioner).files(16)),
                0,
                4000,
                80);
        try (Table table = Table.open(folder)) {
            assertThat(table.fileCount()).isEqualTo(16);
            for (int x = 1; x < 80; x += 7) {
                assertThat(table.files(Filter.inBox("p", x, 80 - x, x, 80 - x))).hasSizeLessThan(2);
            }
        }
        assertHolds(4000, partitioner.replaceFirst("\\w+", "kd"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"kd(p)", "str(x, y)", "quadtree(p)"})
    void keepsPiledUpRows(String partitioner) {
        write(
                editor().create(
                                SCHEMA,
                                TableOptions.defaults().partitionBy(partitioner).files(5)),
                0,
                500,
                0);
        assertHolds(500, partitioner.replaceFirst("\\w+", "kd"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"hilbert(P); hilbert(p)", "STR(x,y); str(x, y)"})
    void keepsItsOrderThroughChangesAndCompactsOnce(String asked, String order) {
        TableOptions options = TableOptions.defaults()
                .layout(WriterOptions.defaults().sortBy(asked))
                .fileBytes(20_000);
        write(editor().create(SCHEMA, options), 0, 3000, 80);
        write(editor().append(SCHEMA), 3000, 4000, 80);
        write(editor().upsert(SCHEMA, List.of("id")), 3500, 5000, 80);
        assertHolds(5000, order);

        assertThat(editor().compact()).isGreaterThan(2);
        assertThat(editor().compact()).isZero();
        assertHolds(5000, order);
        try (Table table = Table.open(folder)) {
            assertThat(table.fileCount()).isGreaterThan(3);
            assertThat(table.files(Filter.inBox("p", 7, 7, 7, 7))).hasSize(1);
            assertThat(table.snapshot().orElseThrow().options().layout().spatialOrder())
                    .contains(order);
        }
    }

    @Test
    void compactionLeavesFarFilesAlone() {
        write(
                editor().create(
                                SCHEMA,
                                TableOptions.defaults()
                                        .partitionBy("kd(p)")
                                        .files(4)
                                        .fileBytes(30_000)),
                0,
                4000,
                80);
        assertThat(editor().compact()).isZero();
        write(editor().append(SCHEMA), 4000, 4010, 5);
        assertThat(editor().compact()).isEqualTo(2);
        assertHolds(4010, "kd(p)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"quadtree(id, x, y)", "kd(x)", "str(x DESC, y)"})
    void refusesUnsuitableColumns(String partitioner) {
        assertThatThrownBy(() -> editor().create(SCHEMA, TableOptions.defaults().partitionBy(partitioner)))
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining(partitioner);
    }

    private TableEditor editor() {
        return TableEditor.at(folder);
    }

    private static void write(StaffaWriter writer, int from, int to, double side) {
        Random random = new Random(from);
        try (writer) {
            for (int id = from; id < to; id++) {
                double x = random.nextDouble() * side;
                double y = random.nextDouble() * side;
                if (id % 100 == 0) {
                    writer.writeRow(id, null, null, null);
                } else {
                    writer.writeRow(id, Geometries.point(x, y), x, y);
                }
            }
            writer.commit();
        }
    }

    private void assertHolds(int rows, String order) {
        try (Table table = Table.open(folder)) {
            table.verify(checked -> {});
            List<Integer> ids = new ArrayList<>();
            table.scan().forEachBatch(batch -> batch.forEach(row -> ids.add((int) row.longAt(0))));
            assertThat(ids.stream().sorted().toList())
                    .isEqualTo(IntStream.range(0, rows).boxed().toList());
            for (DataFile file : table.files()) {
                try (StaffaReader reader = StaffaReader.open(Path.of(file.location()))) {
                    assertThat(reader.metadata()).containsEntry("staffa.order", order);
                }
            }
        }
    }
}
