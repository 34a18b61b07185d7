package io.staffa.reader;

import static io.staffa.reader.TestFiles.assertAnswer;
import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries on which an index, threads or grouping could cost far more than the job needs. */
class PlannerLimitsTest {
    private static final int ROWS = 120_000;
    private static final Dataset DATA = Dataset.generate(
            "id INT, n INT, flag INT, text STRING",
            ROWS,
            i -> row(i, (int) (i * 7919L % ROWS), i % 2, (char) ('a' + i * 7 % 20) + "x".repeat(200)));

    private static StaffaReader reader;

    @BeforeAll
    static void open(@TempDir Path folder) {
        reader = TestFiles.open(
                folder,
                DATA,
                WriterOptions.defaults()
                        .blockletRows(30_000)
                        .index("treemap:text")
                        .index("hash:n")
                        .index("treap:id,flag"));
    }

    @AfterAll
    static void close() {
        reader.close();
    }

    @Test
    void textThatMatchesMostRowsIsScanned() {
        assertThat(notesOf(Filter.greaterOrEqual("text", "f"), Long.MAX_VALUE))
                .noneMatch(note -> note.startsWith("Used"));
    }

    @Test
    void aFewOfManyMatchesAreScannedFor() {
        assertThat(notesOf(Filter.less("text", "b"), Long.MAX_VALUE))
                .anyMatch(note -> note.startsWith("Used the treemap"));
        assertThat(notesOf(Filter.less("text", "b"), 3)).noneMatch(note -> note.startsWith("Used"));
    }

    @Test
    void aRangeIsNotLookedUpValueByValueInAHashIndex() {
        assertThat(notesOf(Filter.between("n", 5000, 5002), Long.MAX_VALUE))
                .anyMatch(note -> note.startsWith("Used the hash"));
        assertThat(notesOf(Filter.between("n", 5000, 5999), Long.MAX_VALUE)).noneMatch(note -> note.startsWith("Used"));
    }

    @Test
    void aTreapGivesWayWhenHalfTheRowsTie() {
        ScanStats stats = assertAnswer(
                reader.scan().orderBy("flag").limit(5), DATA.sortBy("flag").slice(0, 5));
        assertThat(stats.notes()).anyMatch(note -> note.contains("tie"));
    }

    @Test
    void threadsDoNotExpandADictionaryPastTheBudget() {
        Scan scan = reader.scan().threads(2).memoryBudget(8 << 20);
        assertThat(largestBatch(scan)).isLessThan(1 << 20);
        assertAnswer(scan, DATA);
    }

    @Test
    void groupKeysAreDecodedInSlices() {
        Scan scan = reader.scan().groupBy("id", "text");
        assertThat(largestBatch(scan)).isLessThan(2 << 20);
        assertAnswer(scan, DATA.select(List.of("id", "text")));
    }

    private static List<String> notesOf(Filter filter, long limit) {
        return assertAnswer(
                        reader.scan().filter(filter).limit(limit),
                        DATA.filter(filter).slice(0, limit))
                .notes();
    }

    private static long largestBatch(Scan scan) {
        long largest = 0;
        try (Result result = scan.execute()) {
            for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                largest = Math.max(largest, batch.sizeInBytes());
            }
        }
        return largest;
    }
}
