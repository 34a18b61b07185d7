package io.staffa.reader;

import static io.staffa.reader.TestFiles.assertAnswer;
import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Batch;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrderByMemoryTest {
    private static final Dataset ROWS =
            Dataset.generate("id INT, score INT, name STRING", 60_000, i -> row(i, i * 7919 % 1000, "player " + i));
    private static final long BUDGET = 256 * 1024;

    private static StaffaReader reader;

    @BeforeAll
    static void open(@TempDir Path folder) {
        reader = TestFiles.open(folder, ROWS, WriterOptions.defaults().sortBy("id"));
    }

    @AfterAll
    static void close() {
        reader.close();
    }

    @Test
    void orderingPastTheBudgetSpillsAndLeavesNothing(@TempDir Path spills) {
        Scan scan = reader.scan().orderBy("score").memoryBudget(BUDGET).spillFolder(spills);
        for (int limit : new int[] {60_000, 50_000, 4500}) {
            assertAnswer(scan.limit(limit), ROWS.sortBy("score").slice(0, limit));
        }
        try (Result unfinished = scan.execute()) {
            assertThat(unfinished.nextBatch()).isNotNull();
            assertThat(spills).isNotEmptyDirectory();
        }
        assertThat(spills).isEmptyDirectory();
    }

    @Test
    void withALimitItNeedsLittleMemory() {
        for (String order : new String[] {"score DESC", "id DESC", "name"}) {
            assertAnswer(
                    reader.scan().orderBy(order).limit(100).memoryBudget(BUDGET),
                    ROWS.sortBy(order).slice(0, 100));
        }
    }

    @Test
    void theFilesOwnOrderNeedsNone() {
        assertAnswer(reader.scan().orderBy("id").memoryBudget(1), ROWS);
    }

    @Test
    void wideRowsAfterNarrowOnesStayWithinTheBudget(@TempDir Path folder) {
        Dataset data = Dataset.generate(
                "length INT, text STRING", 6000, i -> i % 2 == 0 ? row(0, "") : row(2000, "x".repeat(2000)));
        try (StaffaReader wide = TestFiles.open(folder, data, WriterOptions.defaults());
                Result result =
                        wide.scan().orderBy("length").memoryBudget(1 << 20).execute()) {
            long rows = 0;
            for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                assertThat(batch.sizeInBytes()).isLessThan(1 << 20);
                rows += batch.rowCount();
            }
            assertThat(rows).isEqualTo(6000);
        }
    }

    @Test
    void theLastRowsOfTheKeyAreFoundInOneZone() {
        ScanStats stats = assertAnswer(
                reader.scan().orderBy("id DESC").limit(3),
                ROWS.sortBy("id DESC").slice(0, 3));
        assertThat(stats.zonesRead()).isEqualTo(1);
    }
}
