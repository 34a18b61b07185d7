package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.StaffaReader;
import io.staffa.testdata.RemoteStorage;
import io.staffa.testdata.RemoteStorage.Read;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where calls are dear, a query makes few, side by side, and reads little that it does not need. */
class RemoteReadsTest {
    private static final int ROWS = 400_000;
    private static final int COLUMNS = 12;
    private static final int FILES = 4;
    private static final int BLOCKLET_ROWS = 32_768;

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeTable() {
        Schema schema = Schema.parse(IntStream.range(0, COLUMNS)
                .mapToObj(column -> "c" + column + " BIGINT")
                .collect(Collectors.joining(", ")));
        TableOptions options = TableOptions.defaults()
                .files(FILES)
                .layout(WriterOptions.defaults()
                        .sortBy("c0")
                        .index("hash:c1")
                        .index("treemap:c2")
                        .blockletRows(BLOCKLET_ROWS));
        try (StaffaWriter writer = TableEditor.at(folder).create(schema, options)) {
            for (long row = 0; row < ROWS; row++) {
                long id = row;
                writer.writeRow(IntStream.range(0, COLUMNS)
                        .mapToObj(column -> valueOf(id, column))
                        .toArray());
            }
            writer.commit();
        }
    }

    @Test
    void aLookupFetchesAllItsColumnsAtOnce() {
        Lockstep calls = new Lockstep();
        RemoteStorage storage = new RemoteStorage(calls);
        try (Table table = Table.open(storage, folder.toString())) {
            assertThat(table.lookup(1000L).longs(7).longAt(0)).isEqualTo(valueOf(1000, 7));
            storage.takeReads();
            int before = calls.trips();
            assertThat(table.lookup(70_000L).longs(COLUMNS - 1).longAt(0)).isEqualTo(valueOf(70_000, COLUMNS - 1));
            assertThat(calls.trips() - before).isBetween(1, COLUMNS / 2);
            assertThat(bytesOf(storage.takeReads())).isLessThan(table.size().bytes() / 100);
        }
    }

    @Test
    void aLookupInASmallBlockletWaitsOnce(@TempDir Path other) {
        Path file = other.resolve("small.staffa");
        WriterOptions options = WriterOptions.defaults().sortBy("id").blockletRows(8192);
        try (StaffaWriter writer = StaffaWriter.create(file, Schema.parse("id BIGINT, a BIGINT, b BIGINT"), options)) {
            LongStream.range(0, 50_000).forEach(row -> writer.writeRow(row, valueOf(row, 1), valueOf(row, 2)));
            writer.commit();
        }
        RemoteStorage storage = new RemoteStorage();
        try (StaffaReader reader = StaffaReader.open(storage, file.toString())) {
            assertThat(reader.lookup(1L).rowCount()).isOne();
            storage.takeReads();
            assertThat(reader.lookup(30_000L).longs(2).longAt(0)).isEqualTo(valueOf(30_000, 2));
            assertThat(storage.takeReads()).hasSize(1);
        }
    }

    @Test
    void aLoneCallIsMadeByTheThreadThatWaitsForIt() {
        RemoteStorage storage = new RemoteStorage();
        try (Table table = Table.open(storage, folder.toString())) {
            assertThat(table.scan()
                            .select("c0")
                            .filter(Filter.equal("c0", 1000L))
                            .rows())
                    .hasSize(1);
            storage.takeReads();
            assertThat(table.scan()
                            .select("c0")
                            .filter(Filter.equal("c0", 20_000L))
                            .rows())
                    .hasSize(1);
            assertThat(storage.takeReads()).extracting(Read::thread).containsExactly(Thread.currentThread());
        }
    }

    /** One after another, each of these takes hundreds of calls. */
    @Test
    void scatteredRowsComeInFewRoundTrips() {
        List<Long> top = LongStream.range(0, ROWS)
                .boxed()
                .sorted(Comparator.comparingLong(row -> -valueOf(row, 5)))
                .toList();
        assertThat(idsInFewTrips(scan -> scan.orderBy("c5 DESC").limit(30))).isEqualTo(top.subList(0, 30));
        assertThat(idsInFewTrips(scan -> scan.filter(Filter.less("c6", 1L << 18))
                        .orderBy("c5 DESC")
                        .limit(30)))
                .isEqualTo(top.stream()
                        .filter(row -> valueOf(row, 6) < 1 << 18)
                        .limit(30)
                        .toList());

        List<Long> picked = LongStream.range(0, 40).map(i -> i * 2333).boxed().toList();
        for (int indexed : new int[] {1, 2}) {
            Object[] keys = picked.stream().map(row -> valueOf(row, indexed)).toArray();
            assertThat(idsInFewTrips(
                            scan -> scan.filter(Filter.in("c" + indexed, keys)).plan(Plan.INDEX)))
                    .containsAll(picked);
        }
    }

    @Test
    void theAnswersColumnsAreReadAheadOnceAFilterKeepsManyRows() {
        Lockstep calls = new Lockstep();
        try (Table table = Table.open(new RemoteStorage(calls), folder.toString())) {
            assertThat(sumOf(table.scan().select("c9").filter(Filter.less("c3", 1L << 27))))
                    .isEqualTo(LongStream.range(0, ROWS)
                            .filter(row -> valueOf(row, 3) < 1 << 27)
                            .map(row -> valueOf(row, 9))
                            .sum());
            assertThat(calls.trips()).isLessThan((int) table.size().blocklets() * 3 / 2);
        }
    }

    @Test
    void theIndexesOfManyFilesAreAskedSideBySide(@TempDir Path many) {
        int files = 32;
        TableOptions options = TableOptions.defaults()
                .files(files)
                .layout(WriterOptions.defaults().sortBy("c0").index("hash:c1"));
        try (StaffaWriter writer = TableEditor.at(many).create(Schema.parse("c0 BIGINT, c1 BIGINT"), options)) {
            LongStream.range(0, ROWS).forEach(row -> writer.writeRow(row, valueOf(row, 1)));
            writer.commit();
        }
        Lockstep calls = new Lockstep();
        try (Table table = Table.open(new RemoteStorage(calls), many.toString())) {
            assertThat(table.scan()
                            .filter(Filter.equal("c1", valueOf(ROWS - 7, 1)))
                            .plan(Plan.INDEX)
                            .rows())
                    .extracting(row -> row.longAt(0))
                    .containsExactly(ROWS - 7L);
            assertThat(calls.trips()).isLessThan(files);
        }
    }

    @Test
    void verifyingAndDescribingAFileWaitFarLessOftenThanItHasChunks() {
        Path file = folder.resolve(".alone.staffa");
        try (Table table = Table.open(folder);
                StaffaWriter writer = StaffaWriter.create(
                        file,
                        table.schema(),
                        WriterOptions.defaults().sortBy("c0").index("hash:c1").blockletRows(4096))) {
            table.scan().forEachBatch(writer::write);
            writer.commit();
        }
        Lockstep calls = new Lockstep();
        try (StaffaReader reader = StaffaReader.open(new RemoteStorage(calls), file.toString())) {
            reader.verify();
            assertThat(reader.layout().blocklets()).hasSize(ROWS / 4096 + 1);
            assertThat(calls.trips()).isLessThan(ROWS / 4096 * COLUMNS / 6);
        }
    }

    private static List<Long> idsInFewTrips(UnaryOperator<Scan> query) {
        Lockstep calls = new Lockstep();
        try (Table table = Table.open(new RemoteStorage(calls), folder.toString())) {
            List<Long> ids = query.apply(table.scan()).rows().stream()
                    .map(row -> row.longAt(0))
                    .toList();
            assertThat(calls.trips()).isLessThan(40);
            return ids;
        }
    }

    @Test
    void oneThreadsScanHasManyCallsInFlightAndReadsOnlyItsColumns() {
        CountDownLatch inFlight = new CountDownLatch(16);
        RemoteStorage storage = new RemoteStorage(read -> {
            if (read.length() > BLOCKLET_ROWS) {
                inFlight.countDown();
                awaitAll(inFlight);
            }
        });
        try (Table table = Table.open(storage, folder.toString())) {
            assertThat(sumOf(table.scan().select("c3", "c9"))).isEqualTo(expectedSum(3));

            assertThat(inFlight.getCount()).isZero();
            assertThat(bytesOf(storage.takeReads())).isLessThan(table.size().bytes() * 2 / (COLUMNS - 1) * 5 / 4);
        }
    }

    @Test
    void aLimitAndAnAnswerFromMetadataFetchLittle() {
        RemoteStorage storage = new RemoteStorage();
        try (Table table = Table.open(storage, folder.toString())) {
            assertThat(table.scan().limit(5).rows()).hasSize(5);
            assertThat(table.scan()
                            .aggregate(Aggregate.max("c4"), Aggregate.sum("c3"))
                            .rows()
                            .get(0)
                            .value(1))
                    .hasToString(Long.toString(expectedSum(3)));

            assertThat(bytesOf(storage.takeReads())).isLessThan(table.size().bytes() / 50);
        }
    }

    @Test
    void aSmallBudgetHoldsTheCallsBack() {
        RemoteStorage storage = new RemoteStorage();
        try (Table table = Table.open(storage, folder.toString());
                Result rows = table.scan()
                        .filter(Filter.greater("c0", 5L))
                        .memoryBudget(8 << 20)
                        .execute()) {
            assertThat(rows.nextBatch()).isNotNull();

            assertThat(bytesOf(storage.takeReads())).isLessThan(3 << 20);
        }
    }

    @Test
    void aCallThatFailsAheadIsMadeAgainAndOneThatAlwaysFailsIsReported() {
        Thread caller = Thread.currentThread();
        AtomicBoolean isDown = new AtomicBoolean();
        RemoteStorage storage = new RemoteStorage(read -> {
            if (read.length() > BLOCKLET_ROWS && (isDown.get() || !read.thread().equals(caller))) {
                throw new StaffaException("The store is down");
            }
        });
        try (Table table = Table.open(storage, folder.toString())) {
            assertThat(sumOf(table.scan().select("c5"))).isEqualTo(expectedSum(5));

            isDown.set(true);
            assertThatThrownBy(() -> sumOf(table.scan().select("c6"))).hasMessageContaining("The store is down");
        }
    }

    private static long valueOf(long row, int column) {
        return column == 0 ? row : new SplittableRandom(row * COLUMNS + column).nextLong(1L << 30);
    }

    private static long expectedSum(int column) {
        return LongStream.range(0, ROWS).map(row -> valueOf(row, column)).sum();
    }

    private static long sumOf(Scan scan) {
        try (Stream<Row> rows = scan.stream()) {
            return rows.mapToLong(row -> row.longAt(0)).sum();
        }
    }

    private static long bytesOf(List<Read> reads) {
        return reads.stream().mapToLong(Read::length).sum();
    }

    /** A scan that made its calls one after another would never get past the first. */
    private static void awaitAll(CountDownLatch calls) {
        try {
            assertThat(calls.await(1, TimeUnit.MINUTES)).isTrue();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
