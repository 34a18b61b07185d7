package io.staffa.reader;

import static io.staffa.reader.TestFiles.assertAnswer;
import static io.staffa.reader.TestFiles.assertSame;
import static io.staffa.reader.TestFiles.read;
import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.storage.Storage;
import io.staffa.reader.internal.FileReader;
import io.staffa.reader.internal.source.OpenFiles;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConcurrentReadsTest {
    private static final int THREADS = 16;
    private static final int ROWS = 20_000;

    private final Dice values = new Dice(1);
    private final Dataset rows = Dataset.generate(
            "id INT, shop STRING, note STRING, noise BIGINT",
            ROWS,
            i -> row(i, "shop " + values.below(300), "a note about order " + values.below(1_000_000), values.bits()));
    private final Map<Object, Long> shops =
            rows.column("shop").stream().collect(Collectors.groupingBy(shop -> shop, Collectors.counting()));

    /** The small cache holds a few of the file's many chunks, so threads evict what others are using. */
    @ParameterizedTest
    @ValueSource(longs = {8 << 10, 64 << 20})
    void sixteenThreadsShareAReaderThoughOneIsInterrupted(long cacheBytes, @TempDir Path folder) throws Exception {
        WriterOptions options =
                WriterOptions.defaults().sortBy("id").blockletRows(3000).index("inverted:shop");
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        Path file = TestFiles.write(
                folder.resolve("file"), rows, options.index("hash:noise").index("treemap:note"));
        try (StaffaReader reader =
                new FileReader(new OpenFiles(Storage.local(), () -> new Cache(cacheBytes)), file.toString(), false)) {
            CyclicBarrier start = new CyclicBarrier(THREADS);
            List<Callable<Void>> tasks = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                Dice dice = new Dice(i);
                Runnable work = i == 0 ? () -> queryInterrupted(reader, dice) : () -> query(reader, dice);
                tasks.add(() -> {
                    start.await();
                    for (int round = 0; round < 6; round++) {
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
        Dataset matching = rows.filter(shop);
        assertAnswer(reader.scan().filter(shop).plan(dice.oneOf(Plan.values())), matching);
        assertAnswer(
                reader.scan().filter(shop).orderBy("note, id").limit(5).threads(3),
                matching.sortBy("note, id").slice(0, 5));
        List<Object> chosen = rows.rows().get(id);
        assertAnswer(reader.scan().filter(Filter.equal("noise", chosen.get(3))), rows.fetch(id));
        assertThat(reader.scan()
                        .groupBy("shop")
                        .aggregate(Aggregate.count())
                        .threads(2)
                        .rows())
                .hasSize(shops.size())
                .allMatch(group -> group.value(1).equals(shops.get(group.value(0))));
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
