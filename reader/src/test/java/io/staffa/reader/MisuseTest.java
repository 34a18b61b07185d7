package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A query that makes no sense is refused in words that name the cause. */
class MisuseTest {
    private static final Dataset ROWS =
            Dataset.generate("id INT, city STRING, day DATE", 10, i -> row(i, "Oban", LocalDate.ofEpochDay(i)));

    @TempDir
    Path folder;

    private StaffaReader reader;

    @BeforeEach
    void open() {
        reader = TestFiles.open(folder, ROWS, WriterOptions.defaults().sortBy("id"));
    }

    @AfterEach
    void close() {
        reader.close();
    }

    @Test
    void anUnknownColumnIsNamedBesideTheKnownOnes() {
        List<ThrowingCallable> uses = List.of(
                () -> reader.scan().select("town").execute(),
                () -> reader.scan().orderBy("town").execute(),
                () -> reader.scan().aggregate(Aggregate.min("town")).execute(),
                () -> reader.scan().aggregate(Aggregate.countDistinct("town")).execute(),
                () -> reader.scan().groupBy("town").execute(),
                () -> reader.scan().rollup("city", "town").execute(),
                () -> reader.fetch(List.of("town"), 0),
                filtering(Filter.isNull("town")),
                filtering(Filter.in("town", List.of())),
                filtering(Filter.or(Filter.all(), Filter.equal("town", null))));
        uses.forEach(use -> assertRefused(use, "\"town\"", "id, city, day"));
    }

    @Test
    void anUnsuitableLiteralIsNamedWithItsColumn() {
        assertRefused(filtering(Filter.equal("id", "seven")), "id", "INT", "seven");
        assertRefused(filtering(Filter.less("city", 7)), "city", "STRING", "7");
        assertRefused(filtering(Filter.in("day", LocalDate.EPOCH, LocalTime.NOON)), "day", "DATE", "12:00");
        assertRefused(() -> reader.lookup("seven"), "id", "INT", "seven");
    }

    @Test
    void anOperationThatDoesNotSuitItsColumnIsRefused() {
        assertRefused(filtering(Filter.like("id", "1%")), "id", "LIKE");
        assertRefused(filtering(Filter.like("city", "Oban\\")), "Oban\\", "escape");
        assertRefused(filtering(new Filter.ColumnComparison("id", Filter.Operator.LESS, "city")), "id", "city");
        assertRefused(() -> reader.scan().aggregate(Aggregate.sum("city")).execute(), "city", "STRING");
        assertRefused(() -> reader.scan().aggregate(Aggregate.avg("day")).execute(), "day", "DATE");
    }

    @Test
    void numbersOutOfRangeAreRefused() {
        assertRefused(() -> reader.fetch(0, 10), "10");
        assertRefused(() -> reader.fetch(-1), "-1");
        assertRefused(() -> reader.scan().limit(-1).execute(), "-1");
        assertRefused(() -> reader.scan().threads(0).execute(), "threads", "0");
        assertRefused(() -> Aggregate.quantileDisc("id", 1.5), "fraction", "1.5");
        assertRefused(() -> Aggregate.quantileDisc("id", Double.NaN), "fraction", "NaN");
    }

    @Test
    void groupsAreOrderedOnlyByTheirOwnColumns() {
        assertRefused(() -> reader.scan().groupBy("city").orderBy("day").execute(), "day", "city");
    }

    @Test
    void forEachBatchTakesOnlyPlainScans() {
        Scan scan = reader.scan();
        for (Scan other :
                List.of(scan.aggregate(Aggregate.count()), scan.groupBy("city"), scan.orderBy("day"), scan.limit(3))) {
            assertRefused(() -> other.forEachBatch(batch -> {}), "forEachBatch");
        }
    }

    @Test
    void aLookupNeedsASortKeyAsLongAsItsValues() {
        assertRefused(() -> reader.lookup(1, "Oban"), "key", "id");
        Path unsorted = TestFiles.write(folder.resolve("unsorted"), ROWS, WriterOptions.defaults());
        try (StaffaReader other = StaffaReader.open(unsorted)) {
            assertRefused(() -> other.lookup(1), "sort key");
        }
    }

    @Test
    void aClosedReaderAnswersNothing() {
        Scan scan = reader.scan();
        Result started = scan.execute();
        reader.close();
        List<ThrowingCallable> uses = List.of(
                scan::rows,
                started::nextBatch,
                () -> scan.aggregate(Aggregate.count()).rows(),
                () -> scan.groupBy("city").threads(2).rows(),
                () -> scan.forEachBatch(batch -> {}),
                () -> reader.lookup(1),
                () -> reader.fetch(1),
                reader::layout,
                reader::verify);
        uses.forEach(MisuseTest::assertClosed);
    }

    @Test
    void aClosedResultAnswersNothingAndLeavesItsReaderOpen() {
        Result result = reader.scan().execute();
        result.close();
        result.close();
        assertClosed(result::nextBatch);
        TestFiles.assertAnswer(reader.scan(), ROWS);
    }

    private ThrowingCallable filtering(Filter filter) {
        return () -> reader.scan().filter(filter).execute();
    }

    private static void assertRefused(ThrowingCallable use, String... words) {
        assertThatThrownBy(use).isExactlyInstanceOf(StaffaException.class).hasMessageContainingAll(words);
    }

    private static void assertClosed(ThrowingCallable use) {
        assertThatThrownBy(use)
                .isInstanceOfAny(IllegalStateException.class, StaffaException.class)
                .hasMessageContaining("closed");
    }
}
