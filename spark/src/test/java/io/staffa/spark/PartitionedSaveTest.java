package io.staffa.spark;

import static io.staffa.spark.LocalSpark.SPARK;
import static io.staffa.spark.Written.rowsOf;
import static io.staffa.spark.Written.writer;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.storage.Storage;
import io.staffa.reader.StaffaReader;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spark's shuffle gives the files that Staffa's partitioners ask for. */
class PartitionedSaveTest {
    private static final int ROWS = 8_000;
    private static final int FILES = 8;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "range(id), id",
        "range(at.x DESC), at",
        "hash(id), id",
        "kd(place), place",
        "'str(at.x, at.y)', at",
        "quadtree(place), place"
    })
    void spreadsSkewedInputEvenly(String partitioner, String key) {
        writer(skewed())
                .option("partitioner", partitioner)
                .option("files", FILES)
                .option("columnTypes", "place GEOMETRY")
                .save(folder.toString());

        assertHoldsEachRowOnce();
        // A quadtree cuts cells in the middle, wherever the rows are.
        int slack = partitioner.startsWith("quadtree") ? 3 : 1;
        assertThat(rowsPerFile())
                .hasSizeBetween(FILES / slack, FILES * slack)
                .allMatch(rows -> rows < 1.25 * slack * ROWS / FILES);
        try (Table table = Table.open(folder)) {
            Filter narrow = switch (key) {
                case "id" -> Filter.equal("id", 77);
                case "at" -> Filter.and(Filter.between("at.x", 50.0, 51.0), Filter.between("at.y", 9.0, 10.0));
                default -> Filter.inBox("place", 50, 9, 51, 10);
            };
            assertThat(table.files(narrow)).hasSizeBetween(1, 2);
        }
    }

    @ParameterizedTest
    @CsvSource({"range(shop), 0", "range(shop), 8", "hash(shop), 4"})
    void splitsAHotKey(String partitioner, int files) {
        var writer = writer(skewed()).option("partitioner", partitioner).option("fileBytes", "24k");
        (files == 0 ? writer : writer.option("files", files)).save(folder.toString());

        assertHoldsEachRowOnce();
        assertThat(rowsPerFile()).allMatch(rows -> rows < ROWS / 3);
    }

    @Test
    void prunesByBloomFiltersAfterAnAppendAndACompaction() {
        Dataset<Row> rows = SPARK.range(0, ROWS, 1, 2).selectExpr("cast(id AS INT) AS id", "md5(string(id)) AS code");
        writer(rows.where("id % 2 = 0"))
                .option("sortBy", "id")
                .option("files", 4)
                .option("index", "bloom:code")
                .save(folder.toString());
        writer(rows.where("id % 2 = 1")).mode("append").save(folder.toString());
        assertHoldsEachRowOnce();
        Filter zero = Filter.equal("code", "cfcd208495d565ef66e7dff9f98764da");
        try (Table table = Table.open(folder)) {
            assertThat(table.fileCount()).isEqualTo(5);
            assertThat(table.files(zero)).containsExactly(table.files().get(0));
        }

        TableEditor.at(folder).compact();
        TableEditor.at(folder).vacuum(Duration.ZERO);
        assertHoldsEachRowOnce();
    }

    /** Most rows are in one input partition and one shop, and some partitions have none. */
    private static Dataset<Row> skewed() {
        Random random = new Random(8);
        List<Row> rows = new ArrayList<>();
        for (int id = 0; id < ROWS; id++) {
            double x = 100 * Math.pow(random.nextDouble(), 2);
            double y = 80 * random.nextDouble();
            byte[] point = ByteBuffer.allocate(21)
                    .put((byte) 0)
                    .putInt(1)
                    .putDouble(x)
                    .putDouble(y)
                    .array();
            rows.add(RowFactory.create(id, id % 10 < 8 ? 0 : id % 97, RowFactory.create(x, y), point));
        }
        return SPARK.createDataFrame(
                        rows, StructType.fromDDL("id INT, shop INT, at STRUCT<x: DOUBLE, y: DOUBLE>, place BINARY"))
                .repartition(6, expr("greatest(id DIV 400, 17)"));
    }

    private void assertHoldsEachRowOnce() {
        assertThat(rowsOf(folder).stream()
                        .map(row -> Integer.valueOf(row.substring(0, row.indexOf(' '))))
                        .sorted()
                        .toList())
                .isEqualTo(IntStream.range(0, ROWS).boxed().toList());
    }

    private List<Long> rowsPerFile() {
        try (Table table = Table.open(folder)) {
            return table.files().stream()
                    .map(file -> {
                        try (StaffaReader reader = StaffaReader.open(Storage.local(), file.location())) {
                            return reader.rowCount();
                        }
                    })
                    .toList();
        }
    }
}
