package io.staffa.table.internal.log;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.StructVector;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.source.Totals;
import io.staffa.table.internal.columns.Columns;
import io.staffa.writer.StaffaWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All of a table's files at one time, as the rows of a Staffa file, so that a query reads only the columns that it needs. Thread-safe. */
final class Checkpoint {
    static final String ENDING = ".checkpoint";

    private static final int ROWS_PER_WRITE = 4096;

    private final String location;
    private final StaffaReader file;
    private final List<Layout> layouts;
    private final int current;
    private final Map<Integer, ColumnVector> columns = new ConcurrentHashMap<>();

    /** The caller keeps the file open. */
    Checkpoint(StaffaReader file, String location) {
        this.location = location;
        this.file = file;
        List<Layout> stored = LogFiles.decode(location, () -> LayoutCodec.readAll(file.metadata()));
        this.current = LogFiles.decode(
                location,
                () -> Objects.checkIndex(
                        Integer.parseInt(LayoutCodec.required(file.metadata(), "layout")), stored.size()));
        // Format 1 has no ids. Its files match the table by name.
        AtomicInteger ids = new AtomicInteger();
        Columns table = stored.get(current).columns().numbered(ids::incrementAndGet);
        this.layouts = ids.get() == 0
                ? stored
                : stored.stream()
                        .map(layout -> layout.withColumns(layout.columns().identifiedIn(table)))
                        .toList();
        LogFiles.check(
                file.schema().equals(CheckpointColumns.of(table.schema())) && file.rowCount() <= Integer.MAX_VALUE,
                location,
                "its columns are not a manifest's");
    }

    /** Writes the files at some positions, in that order, with only the layouts in use. The table's is the first. */
    static void write(Drafts drafts, String name, Contents contents, int[] positions) {
        List<Integer> used = IntStream.concat(
                        IntStream.of(contents.current()),
                        Arrays.stream(positions).map(contents::layoutNumber))
                .distinct()
                .boxed()
                .toList();
        Map<String, String> text =
                LayoutCodec.ofAll(used.stream().map(contents.layouts()::get).toList());
        text.put("layout", "0");
        Schema schema = CheckpointColumns.of(contents.layout().schema());
        try (StaffaWriter out = drafts.create(name, schema, LogFiles.withMetadata(text))) {
            for (int first = 0; first < positions.length; first += ROWS_PER_WRITE) {
                int[] some = Arrays.copyOfRange(positions, first, Math.min(positions.length, first + ROWS_PER_WRITE));
                Batch rows = new Batch(schema);
                contents.entries(some)
                        .forEach(entry ->
                                CheckpointColumns.append(entry.withLayout(used.indexOf(entry.layout())), rows));
                rows.column(CheckpointColumns.BOUNDS)
                        .appendRange(new FileBounds(contents).ofFiles(some), 0, some.length);
                out.write(rows);
            }
            out.commit();
        }
    }

    List<Layout> layouts() {
        return layouts;
    }

    /** Returns the number of the layout whose columns the bounds are in. */
    int current() {
        return current;
    }

    int size() {
        return (int) file.rowCount();
    }

    long bytes() {
        return file.ioStats().bytesTotal();
    }

    Totals totals() {
        Row sums = file.scan()
                .aggregate(Stream.of("rows", "deleted_count", "bytes", "blocklets", "zones")
                        .map(Aggregate::sum)
                        .toList())
                .rows()
                .get(0);
        IntToLongFunction sum = column -> sums.value(column) instanceof Number number ? number.longValue() : 0;
        return new Totals(
                size(),
                sum.applyAsLong(0) - sum.applyAsLong(1),
                sum.applyAsLong(2),
                sum.applyAsLong(3),
                sum.applyAsLong(4));
    }

    List<FileEntry> entries(int[] rows) {
        Batch fetched = fetch(CheckpointColumns.FIXED.names(), rows);
        return IntStream.range(0, rows.length)
                .mapToObj(row -> CheckpointColumns.entryOf(fetched, row, location))
                .toList();
    }

    /** Returns every column's bounds in some files. */
    List<ColumnVector> boundsOf(int[] rows) {
        return ((StructVector) fetch(List.of("bounds"), rows).column(0)).fields();
    }

    /** Returns one column's bounds in every file. */
    ColumnVector boundsOf(int column) {
        return read(file.schema().firstFieldOf(CheckpointColumns.BOUNDS) + column);
    }

    /** Returns a whole column, which is kept. */
    ColumnVector column(int position) {
        // Planning asks for every file, and computeIfAbsent alone would make a closure each time.
        ColumnVector kept = columns.get(position);
        return kept != null ? kept : columns.computeIfAbsent(position, this::read);
    }

    private Batch fetch(List<String> names, int[] rows) {
        return file.fetch(names, Arrays.stream(rows).asLongStream().toArray());
    }

    private ColumnVector read(int position) {
        try (Result rows =
                file.scan().select(file.schema().field(position).name()).execute()) {
            return rows.toBatch().column(0);
        }
    }
}
