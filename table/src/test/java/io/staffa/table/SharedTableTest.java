package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Split;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The table has more files than it keeps open, so threads close and open the readers that others use. */
class SharedTableTest {
    private static final int THREADS = 16;
    private static final int ROWS = 24_000;
    private static final int DELETED_EVERY = 1000;

    /** Interrupts the threads that ask for it inside a call to storage, after a number of calls. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<int[]> callsUntilInterrupt = ThreadLocal.withInitial(() -> new int[] {-1});

    @Test
    void sixteenThreadsShareATableThoughSomeAreInterrupted(@TempDir Path folder) throws Exception {
        IdTable ids = new IdTable(new HookedStorage(Storage.local(), this::beforeCall), folder.toString());
        TableOptions options =
                TableOptions.defaults().layout(IdTable.ONE_THREAD.sortBy("id").blockletRows(500));
        IdTable.write(
                ids.editor().create(IdTable.SCHEMA, options.files(12)),
                LongStream.range(0, ROWS).toArray());
        ids.editor()
                .delete(Filter.in(
                        "id",
                        LongStream.range(0, ROWS)
                                .filter(id -> !isKept(id))
                                .boxed()
                                .toArray()));
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try (Table table = ids.open()) {
            CyclicBarrier start = new CyclicBarrier(THREADS);
            List<Callable<Integer>> tasks = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                Random random = new Random(i);
                boolean interrupted = i % 4 == 0;
                tasks.add(() -> {
                    start.await();
                    int interrupts = 0;
                    for (int round = 0; round < 15; round++) {
                        if (interrupted) {
                            interrupts += queryInterrupted(table, random) ? 1 : 0;
                        } else {
                            query(table, random);
                        }
                    }
                    return interrupts;
                });
            }
            int interrupts = 0;
            for (Future<Integer> task : threads.invokeAll(tasks)) {
                interrupts += task.get();
            }
            assertThat(interrupts).isPositive();
            assertThat(IdTable.idsOf(table)).isEqualTo(kept(0, ROWS));
        } finally {
            threads.shutdown();
        }
    }

    private void beforeCall() {
        if (callsUntilInterrupt.get()[0]-- == 0) {
            Thread.currentThread().interrupt();
        }
    }

    /** An interrupted thread may be answered or refused. Returns whether the interrupt came. */
    private boolean queryInterrupted(Table table, Random random) {
        callsUntilInterrupt.get()[0] = random.nextInt(12);
        try {
            query(table, random);
        } catch (StaffaException refusal) {
            assertThat(refusal).hasRootCauseInstanceOf(InterruptedException.class);
        }
        boolean came = callsUntilInterrupt.get()[0] < 0;
        assertThat(Thread.interrupted()).isEqualTo(came);
        return came;
    }

    private static void query(Table table, Random random) {
        long key = random.nextInt(ROWS);
        assertThat(table.lookup(key).rowCount()).isEqualTo(isKept(key) ? 1 : 0);
        long from = random.nextInt(ROWS - 5000);
        List<Long> expected = kept(from, from + 5000);
        Filter range = Filter.between("id", from, from + 4999);
        assertThat(table.scan().filter(range).threads(3).rows().stream()
                        .map(row -> row.value(0))
                        .toList())
                .isEqualTo(expected);
        assertThat(table.scan()
                        .filter(range)
                        .aggregate(Aggregate.sum("id"))
                        .rows()
                        .get(0)
                        .value(0))
                .isEqualTo(
                        BigDecimal.valueOf(expected.stream().mapToLong(id -> id).sum()));
        assertThat(table.scan()
                        .filter(range)
                        .orderBy("id DESC")
                        .limit(1)
                        .rows()
                        .get(0)
                        .value(0))
                .isEqualTo(expected.get(expected.size() - 1));
        assertThat(table.scan().filter(range).splits().stream()
                        .mapToLong(Split::rows)
                        .sum())
                .isBetween((long) expected.size(), ROWS / 2L);
    }

    private static List<Long> kept(long from, long to) {
        return LongStream.range(from, to)
                .filter(SharedTableTest::isKept)
                .boxed()
                .toList();
    }

    private static boolean isKept(long id) {
        return id % DELETED_EVERY != 0;
    }
}
