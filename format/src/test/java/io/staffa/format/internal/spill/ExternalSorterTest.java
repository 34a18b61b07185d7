package io.staffa.format.internal.spill;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.Workers;
import io.staffa.format.internal.sort.RowOrder;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares with the JDK's stable sort, on enough rows to be held in many pieces and shared among threads. */
class ExternalSorterTest {
    private static final Schema SCHEMA = Schema.parse("text BINARY, number BIGINT, id INT, tags ARRAY<STRING>");
    private static final int ROWS = 60_000;

    private record Item(byte[] text, Long number, int id, List<String> tags) {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        text              | 64000000 | 3
        text              | 2000000  | 1
        text DESC, number | 4000000  | 2
        number            | 64000000 | 2
        number            | 1000000  | 2
        id                | 4000000  | 2
        """)
    void rowsComeInAStableOrder(String key, long budget, int threads, @TempDir Path folder) {
        List<Item> items = items();
        RowOrder order = RowOrder.bind(SortColumn.parseList(key), SCHEMA);
        List<Object> sorted = new ArrayList<>();
        try (Workers workers = new Workers(threads, "sorter");
                SpillFolder spills = new SpillFolder(folder);
                ExternalSorter sorter = new ExternalSorter(SCHEMA, order, spills, budget, workers)) {
            Batch batch = new Batch(SCHEMA);
            items.forEach(item -> batch.appendRow(item.text, item.number, item.id, item.tags));
            sorter.add(batch);
            assertThat(sorter.hasSpilled()).isEqualTo(budget < 10_000_000);
            sorter.finish()
                    .drainTo(rows ->
                            rows.forEach(row -> sorted.add(describe(row.values().toArray()))));
        }
        Comparator<byte[]> bytes = Arrays::compareUnsigned;
        Comparator<Item> byNumber = Comparator.comparing(Item::number, Comparator.nullsLast(Comparator.naturalOrder()));
        items.sort(
                switch (key) {
                    case "text" -> Comparator.comparing(Item::text, Comparator.nullsLast(bytes));
                    case "number" -> byNumber;
                    case "id" -> Comparator.comparing(Item::id);
                    default ->
                        Comparator.comparing(Item::text, Comparator.nullsLast(bytes.reversed()))
                                .thenComparing(byNumber);
                });
        assertThat(sorted)
                .isEqualTo(items.stream()
                        .map(item -> describe(item.text, item.number, item.id, item.tags))
                        .toList());
    }

    @Test
    void longKeysComeInAStableOrderWithoutACopyOfThemAll(@TempDir Path folder) {
        int rows = 400;
        Batch batch = new Batch(SCHEMA);
        for (int id = 0; id < rows; id++) {
            byte[] text = new byte[20_000];
            text[text.length - 1] = (byte) (id % 7);
            batch.appendRow(id % 7 == 0 ? null : text, null, id, null);
        }
        RowOrder order = RowOrder.bind(SortColumn.parseList("text DESC"), SCHEMA);
        try (SpillFolder spills = new SpillFolder(folder);
                ExternalSorter sorter = new ExternalSorter(SCHEMA, order, spills, 64 << 20)) {
            sorter.add(batch);
            long before = allocatedBytes();
            Batches sorted = sorter.finish();
            assertThat(allocatedBytes() - before).isLessThan(batch.sizeInBytes() / 2);
            List<Object> ids = new ArrayList<>();
            sorted.drainTo(slice -> slice.forEach(row -> ids.add(row.values().get(2))));
            assertThat(ids)
                    .isEqualTo(IntStream.range(0, rows)
                            .boxed()
                            .sorted(Comparator.comparing(id -> -(id % 7)))
                            .toList());
        }
    }

    private static long allocatedBytes() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    @Test
    void aValueJustOverARegionCountsAsTwo() {
        Pieces pieces = new Pieces(SCHEMA, RowOrder.NONE, Workers.NONE);
        int size = (int) Pieces.REGION_BYTES;
        Batch piece = new Batch(SCHEMA);
        piece.appendRow(new byte[size], null, 0, null);
        for (int i = 0; i < 20; i++) {
            pieces.adopt(piece);
        }
        assertThat(pieces.fits(40L * size)).isFalse();
        assertThat(pieces.fits(45L * size)).isTrue();
    }

    private static String describe(Object... values) {
        return Arrays.deepToString(values);
    }

    /** Texts share long starts, end in zeros and start each other. Numbers are of every size. */
    private static List<Item> items() {
        Random random = new Random(1);
        List<Item> items = new ArrayList<>();
        for (int id = 0; id < ROWS; id++) {
            byte[] text = new byte[random.nextInt(40)];
            for (int at = random.nextInt(3) * 9; at < text.length; at++) {
                text[at] = (byte) (random.nextInt(4) == 0 ? random.nextInt(3) * 127 : 0);
            }
            items.add(new Item(
                    random.nextInt(50) == 0 ? null : text,
                    random.nextInt(50) == 0 ? null : random.nextLong() >> random.nextInt(Long.SIZE),
                    id,
                    random.nextInt(9) == 0 ? null : List.of("tag " + id)));
        }
        return items;
    }
}
