package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** However a parallel scan ends, its threads end with it, and the reader still answers. */
@Timeout(60)
class ParallelScanTest {
    private static final int BLOCKLETS = 40;

    private static Dataset rows;
    private static Path file;

    private final Set<Thread> readingThreads = ConcurrentHashMap.newKeySet();
    private final AtomicInteger readsUntilFailure = new AtomicInteger(Integer.MAX_VALUE);
    private StaffaReader reader;
    private Scan scan;

    @BeforeAll
    static void writeFile(@TempDir Path folder) {
        Dice dice = new Dice(1);
        rows = Dataset.generate(
                "shop INT, noise BIGINT, amount DOUBLE",
                BLOCKLETS * 2048,
                i -> row(dice.below(7), dice.bits(), Math.scalb((double) dice.bits(), dice.below(30))));
        file = TestFiles.write(
                folder.resolve("file"), rows, WriterOptions.defaults().blockletRows(2048));
    }

    @BeforeEach
    void open() {
        WatchedStorage storage = new WatchedStorage(range -> {
            readingThreads.add(Thread.currentThread());
            if (readingThreads.size() == 1) {
                // On a busy machine, the caller could do all the work before a helper starts.
                LockSupport.parkNanos(10_000_000);
            }
            if (readsUntilFailure.decrementAndGet() == 0) {
                throw new StaffaException("The disk has gone");
            }
        });
        reader = StaffaReader.open(storage, file.toString());
        scan = reader.scan().threads(4);
    }

    @AfterEach
    void close() {
        reader.close();
    }

    @Test
    void floatSumsHaveTheSameBitsOnAnyNumberOfThreads() throws InterruptedException {
        List<Execution> executions = List.of(1, 2, 3, 4, 7).stream()
                .map(threads -> new Execution("the file", reader, Plan.AUTO, threads))
                .toList();
        List<Aggregate> sums = List.of(Aggregate.sum("amount"), Aggregate.avg("amount"));
        AggregateChecks.assertAggregates(
                executions, new AggregateQuery(Query.none(), List.of("shop"), true, sums, Query.none()), rows);
        assertThreadsEndedAndReaderAnswers();
    }

    @Test
    void aResultClosedEarly() throws InterruptedException {
        try (Result result = scan.execute()) {
            assertThat(result.nextBatch()).isNotNull();
        }
        assertThat(reader.ioStats().bytesRead()).isLessThan(reader.ioStats().bytesTotal() / 2);
        assertThreadsEndedAndReaderAnswers();
    }

    @Test
    void aLimitReached() throws InterruptedException {
        Filter filter = Filter.greater("shop", 2);
        TestFiles.assertAnswer(
                scan.filter(filter).limit(10_000), rows.filter(filter).slice(0, 10_000));
        assertThreadsEndedAndReaderAnswers();
    }

    @Test
    void aReaderClosedUnderAnOpenResult() throws InterruptedException {
        Result result = scan.execute();
        assertThat(result.nextBatch()).isNotNull();
        reader.close();
        assertThreadsEnded();
    }

    @Test
    void aFailedRead() throws InterruptedException {
        for (Runnable query : List.<Runnable>of(
                scan::rows,
                scan.orderBy("noise")::rows,
                scan.groupBy("shop").aggregate(Aggregate.sum("noise"))::rows,
                () -> scan.forEachBatch(batch -> {}))) {
            readsUntilFailure.set(BLOCKLETS / 2);
            assertThatThrownBy(query::run)
                    .isInstanceOf(StaffaException.class)
                    .hasMessageContaining("The disk has gone");
        }
        assertThreadsEndedAndReaderAnswers();
    }

    @Test
    void aConsumerThatThrows() throws InterruptedException {
        AtomicInteger batches = new AtomicInteger();
        RuntimeException failure = new IllegalArgumentException("No more");
        assertThatThrownBy(() -> scan.forEachBatch(batch -> {
                    if (batches.incrementAndGet() == BLOCKLETS / 2) {
                        throw failure;
                    }
                }))
                .isSameAs(failure);
        int batchesOnReturn = batches.get();
        assertThreadsEndedAndReaderAnswers();
        assertThat(batches).hasValue(batchesOnReturn);
    }

    private void assertThreadsEndedAndReaderAnswers() throws InterruptedException {
        assertThreadsEnded();
        TestFiles.assertAnswer(scan, rows);
    }

    private void assertThreadsEnded() throws InterruptedException {
        readingThreads.remove(Thread.currentThread());
        assertThat(readingThreads).as("threads that took part").isNotEmpty();
        for (Thread thread : readingThreads) {
            thread.join(10_000);
            assertThat(thread.isAlive()).as("%s is alive", thread).isFalse();
        }
    }
}
