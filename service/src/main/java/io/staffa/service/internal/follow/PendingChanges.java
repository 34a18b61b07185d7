package io.staffa.service.internal.follow;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.GeometryVector;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.table.Table;
import io.staffa.table.TableChange;
import io.staffa.writer.StaffaWriter;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The net effect on each key of the changes since the last commit. When they outgrow their share of memory, they become
 * parts of that commit, so a transaction of any size still lands whole.
 */
final class PendingChanges implements AutoCloseable {
    /** Stands for a large value that an update left alone, which PostgreSQL does not send again. */
    static final Object UNCHANGED = new Object();

    private static final long MOST_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 8, 128 << 20);
    private static final int BYTES_PER_ROW = 160;
    private static final int BYTES_PER_VALUE = 40;

    private final Target target;
    private final Schema schema;
    private final List<String> key;
    private final int[] keyColumns;
    private final Map<List<Object>, @Nullable Object[]> rows = new HashMap<>();
    private final Map<List<Object>, @Nullable Object[]> deleted = new HashMap<>();
    private boolean truncates;
    private long bytes;
    private long count;
    private @Nullable TableChange change;
    private @Nullable Table committed;

    PendingChanges(Target target, Schema schema, List<String> key) {
        this.target = target;
        this.schema = schema;
        this.key = key;
        this.keyColumns = key.stream().mapToInt(schema::positionOf).toArray();
    }

    /** Returns how many of the source's changes these are. */
    long count() {
        return count;
    }

    /** Returns whether to commit before the next transaction, which could not read the rows that had left memory. */
    boolean areMany() {
        return change != null || bytes > MOST_BYTES / 2;
    }

    /** Takes a new row, or a new form of one whose key stays. */
    void put(@Nullable Object[] row, int size) {
        List<Object> id = keyOf(row);
        deleted.remove(id);
        fill(row, rows.put(id, row));
        grow(size);
    }

    /** Takes an update that came with the old key, and perhaps the other old values. */
    void update(@Nullable Object[] old, @Nullable Object[] row, int size) {
        for (int column = 0; column < row.length; column++) {
            // NULL is never large, so here it only means that the old value was not sent.
            if (row[column] == UNCHANGED && old[column] != null) {
                row[column] = old[column];
            }
        }
        List<Object> oldId = keyOf(old);
        if (!oldId.equals(keyOf(row))) {
            fill(row, rows.remove(oldId));
            if (Arrays.asList(row).contains(UNCHANGED)) {
                fill(row, committedRow(old));
                bytes += Arrays.stream(row).mapToLong(PendingChanges::sizeOf).sum();
            }
            deleted.put(oldId, old);
        }
        put(row, size);
    }

    void delete(@Nullable Object[] old, int size) {
        List<Object> id = keyOf(old);
        rows.remove(id);
        deleted.put(id, old);
        grow(size);
    }

    void truncate() {
        close();
        truncates = true;
        count++;
    }

    /** Commits them all, if the table is still at one bookmark, and moves it to another. */
    void commit(Bookmark from, Bookmark to, Instant lastChangeTime) {
        TableChange whole = writeParts();
        from.requireIn(whole);
        to.storeIn(whole);
        if (count > 0) {
            whole.mark(Bookmark.TIME, lastChangeTime.toString());
        }
        whole.commit();
        count = 0;
        close();
    }

    /** Forgets whatever is not committed. */
    @Override
    public void close() {
        forgetRows();
        if (change != null) {
            change.abort();
            change = null;
        }
        if (committed != null) {
            committed.close();
            committed = null;
        }
    }

    private void forgetRows() {
        rows.clear();
        deleted.clear();
        truncates = false;
        bytes = 0;
    }

    private void grow(int size) {
        count++;
        bytes += BYTES_PER_ROW + (long) BYTES_PER_VALUE * schema.size() + 2L * size;
        if (bytes > MOST_BYTES) {
            writeParts();
        }
    }

    private TableChange writeParts() {
        TableChange whole = change == null ? target.editor().begin() : change;
        change = whole;
        if (truncates) {
            whole.delete(Filter.all());
        }
        if (!deleted.isEmpty()) {
            write(deleted.values(), keyColumns, whole::deleteKeys);
        }
        // An upsert keeps the old values of the columns that it lacks.
        rows.values().stream()
                .collect(Collectors.groupingBy(PendingChanges::sentColumns))
                .forEach((sent, alike) -> write(alike, sent.stream().toArray(), columns -> whole.upsert(columns, key)));
        forgetRows();
        return whole;
    }

    private void write(Collection<@Nullable Object[]> some, int[] columns, Function<Schema, StaffaWriter> part) {
        try (RowSink sink = new RowSink(schema.select(columns), part)) {
            some.forEach(row -> sink.add(i -> row[columns[i]]));
            sink.complete();
        }
    }

    private @Nullable Object[] committedRow(@Nullable Object[] old) {
        if (change != null) {
            // The row may be in a part that is written already, which cannot be read before its commit.
            throw new SnapshotNeeded("a very large transaction changed the key of a row with a large value");
        }
        if (committed == null) {
            committed = target.open();
        }
        Filter hasKey = Filter.and(Arrays.stream(keyColumns)
                .mapToObj(column -> Filter.equal(schema.field(column).name(), old[column]))
                .toArray(Filter[]::new));
        try (Result result =
                committed.scan().select(schema.names()).filter(hasKey).execute()) {
            Batch found = result.toBatch();
            if (found.rowCount() != 1) {
                throw new SnapshotNeeded("the table lacks a row that the source has updated");
            }
            return IntStream.range(0, schema.size())
                    .mapToObj(found::column)
                    .map(values -> values instanceof GeometryVector shapes && !shapes.isNull(0)
                            ? shapes.wkbAt(0)
                            : values.value(0))
                    .toArray();
        }
    }

    private List<Object> keyOf(@Nullable Object[] row) {
        Object[] id = new Object[keyColumns.length];
        for (int i = 0; i < id.length; i++) {
            Object value = row[keyColumns[i]];
            if (value == null || value == UNCHANGED) {
                throw new SnapshotNeeded("a change came without its key");
            }
            id[i] = value instanceof byte[] binary ? ByteBuffer.wrap(binary) : value;
        }
        return List.of(id);
    }

    private static void fill(@Nullable Object[] row, @Nullable Object @Nullable [] earlier) {
        for (int column = 0; earlier != null && column < row.length; column++) {
            if (row[column] == UNCHANGED) {
                row[column] = earlier[column];
            }
        }
    }

    private static BitSet sentColumns(@Nullable Object[] row) {
        BitSet sent = new BitSet(row.length);
        for (int column = 0; column < row.length; column++) {
            sent.set(column, row[column] != UNCHANGED);
        }
        return sent;
    }

    private static long sizeOf(@Nullable Object value) {
        if (value instanceof List<?> elements) {
            return elements.stream()
                    .mapToLong(element -> BYTES_PER_VALUE + sizeOf(element))
                    .sum();
        }
        return value instanceof byte[] binary ? binary.length : value instanceof String text ? 2L * text.length() : 0;
    }
}
