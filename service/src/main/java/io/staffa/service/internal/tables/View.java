package io.staffa.service.internal.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Result;
import io.staffa.table.Table;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One version of a served table. It stays open while the node shows it, or any request is using it. Thread-safe. */
public final class View implements AutoCloseable {
    private final Table table;
    private final long version;
    private final boolean hasLog;
    private final Members members;
    private final @Nullable String geometry;
    private final Selection keys;
    private final Selection places;
    private final Selection wholeRows;
    private final AtomicInteger users = new AtomicInteger(1);
    private volatile long placeCount = -1;

    /** Takes the table over, unless it fails. */
    View(Table table, long version, List<String> key) {
        this.table = table;
        this.version = version;
        this.hasLog = table.snapshot().isPresent();
        this.members = new Members((key.isEmpty() ? PrimaryKey.of(table) : key)
                .stream().distinct().map(table.schema()::field).toList());
        for (Field column : members.key()) {
            if (column.type().kind().isNested()) {
                throw new StaffaException(
                        "Column \"" + column.name() + "\" is " + column.type() + ", which cannot be a key");
            }
        }
        this.geometry = table.schema().fields().stream()
                .filter(field -> field.type().equals(DataType.GEOMETRY))
                .map(Field::name)
                .findFirst()
                .orElse(null);
        this.keys = select(List.of());
        this.places = geometry == null ? keys : select(List.of(geometry));
        this.wholeRows = select(table.schema().names());
    }

    public Table table() {
        return table;
    }

    /** Returns a table's version. For a file or folder, it counts the states that this node has seen. */
    public long version() {
        return version;
    }

    /** Returns false for a file or a folder, whose changes only opening it again can find. */
    boolean hasLog() {
        return hasLog;
    }

    public Members members() {
        return members;
    }

    /** Returns the first column of shapes in longitude and latitude, if there is one. */
    public @Nullable String geometry() {
        return geometry;
    }

    public Selection select(List<String> columns) {
        return new Selection(table, members, columns);
    }

    public Selection keys() {
        return keys;
    }

    /** Returns the key and the {@link #geometry}. */
    public Selection places() {
        return places;
    }

    public Selection wholeRows() {
        return wholeRows;
    }

    /** Returns a member's row as a batch of one, or null if there is none. A key that repeats gives its first row. */
    public @Nullable Batch find(Selection columns, byte[] member, Duration timeLimit) {
        String text = new String(member, UTF_8);
        Filter filter = members.filterOf(text);
        if (filter == null || !Arrays.equals(member, text.getBytes(UTF_8))) {
            return null;
        }
        try (Result rows =
                columns.scan().filter(filter).limit(1).timeLimit(timeLimit).execute()) {
            Batch row = rows.nextBatch();
            // As in Redis, 7 and 07 are different members.
            return row == null || !members.textOf(row, 0).equals(text) ? null : row.copy();
        }
    }

    /** Returns how many rows have a shape. */
    public long placeCount(Duration timeLimit) {
        if (placeCount < 0) {
            placeCount = table.scan()
                    .filter(Filter.withinMetres(requireNonNull(geometry), 0, 0, Double.POSITIVE_INFINITY))
                    .aggregate(Aggregate.count())
                    .timeLimit(timeLimit)
                    .rows()
                    .get(0)
                    .longAt(0);
        }
        return placeCount;
    }

    /** Returns false if it has been closed meanwhile. */
    boolean addUser() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    /** Ends one use. */
    @Override
    public void close() {
        if (users.decrementAndGet() == 0) {
            table.close();
        }
    }
}
