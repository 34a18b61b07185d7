package io.staffa.reader;

import static io.staffa.reader.TestFiles.assertAnswer;
import static io.staffa.reader.TestFiles.assertSame;
import static io.staffa.reader.TestFiles.read;
import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConcurrentReadsTest {
    private static final int THREADS = 16;
    private static final int ROWS = 20_000;

    private final Dice values = new Dice(1);
    private final Dataset rows = Dataset.generate(
            "id INT, shop STRING, note STRING, noise BIGINT",
            ROWS,
            i -> row(i, "shop " + values.below(300), "a note about order " + values.below(1_000_000), values.bits()));

    @Test
    void sixteenThreadsShareAReaderThoughOneIsInterrupted(@TempDir Path folder) throws Exception {
        WriterOptions options =
                WriterOptions.defaults().sortBy("id").blockletRows(3000).index("inverted:shop");
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try (StaffaReader reader = TestFiles.open(folder, rows, options)) {
            CyclicBarrier start = new CyclicBarrier(THREADS);
            List<Callable<Void>> tasks = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                Dice dice = new Dice(i);
                Runnable work = i == 0 ? () -> queryInterrupted(reader, dice) : () -> query(reader, dice);
                tasks.add(() -> {
                    start.await();
                    for (int round = 0; round < 12; round++) {
                        work.run();
                    }
                    return null;
                });
            }
            for (Future<Void> task : threads.invokeAll(tasks)) {
                task.get();
            }
            assertAnswer(reader.scan(), rows);
        } finally {
            threads.shutdown();
        }
    }

    private void query(StaffaReader reader, Dice dice) {
        int id = dice.below(ROWS);
        assertSame(read(reader.lookup(id)), rows.fetch(id));
        long[] numbers = {dice.below(ROWS), dice.below(ROWS), dice.below(ROWS)};
        assertSame(read(reader.fetch(numbers)), rows.fetch(numbers));
        Filter shop = Filter.equal("shop", "shop " + dice.below(300));
        assertAnswer(reader.scan().filter(shop).plan(dice.oneOf(Plan.values())), rows.filter(shop));
    }

    /** An interrupted thread may be answered or refused, but it stays interrupted and harms no other. */
    private void queryInterrupted(StaffaReader reader, Dice dice) {
        Thread.currentThread().interrupt();
        try {
            query(reader, dice);
        } catch (StaffaException refusal) {
            assertThat(refusal).hasRootCauseInstanceOf(InterruptedException.class);
        }
        assertThat(Thread.interrupted()).isTrue();
    }
}
