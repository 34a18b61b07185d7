package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.value.StoredValues;
import io.staffa.format.internal.value.Widening;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.table.internal.log.Change;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.log.Transaction;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Puts new rows in place of the old ones with their keys. The new keys are sorted on disk and taken a stretch at a
 * time, so memory is bounded, and each stretch lets the indexes skip most of the table.
 */
final class Upsert {
    private static final int ROWS_PER_WRITE = 1024;

    private final Transaction transaction;
    private final Drafts drafts;
    private final Schema given;
    private final Layout layout;
    private final Schema table;
    private final Schema keyColumns;
    private final RowOrder order;
    private final WriterOptions resources;

    Upsert(Transaction transaction, Schema given, List<String> key, WriterOptions resources) {
        if (key.isEmpty()) {
            throw new StaffaException("An upsert needs at least one key column");
        }
        Layout old = transaction.base().layout();
        this.transaction = transaction;
        this.drafts = transaction.drafts();
        this.given = given;
        this.table =
                SchemaGrowth.ofUpsert(old.schema(), given, transaction.log().root());
        for (String name : key) {
            if (!old.schema().contains(name)) {
                // Every old row would have NULL there, and one new row with NULL would replace them all.
                throw new StaffaException("The key \"" + name + "\" is no column of "
                        + transaction.log().root() + ", which has "
                        + StoredValues.show(old.schema().names()));
            }
        }
        this.layout = old.withSchema(table);
        this.keyColumns = table.select(key.stream()
                .mapToInt(name -> Schemas.flatPosition(table, name, "a key"))
                .toArray());
        this.order = new RowOrder(RadixSort.identity(key.size()), new boolean[key.size()]);
        this.resources = resources;
    }

    StaffaWriter start() {
        String sortedName = drafts.newName(Drafts.DATA_ENDING);
        if (Schemas.lackedBy(given, table).isEmpty()) {
            Staging staging = newStaging();
            return new TableWriter(
                    transaction, staging.writer(), given, table, () -> commitWholeRows(staging.finish(), sortedName));
        }
        // The old values may decide where a row goes, so these rows are staged only once they have them.
        StaffaWriter sorted = sortedByKey(sortedName, given);
        return new TableWriter(transaction, sorted, given, given, () -> {
            sorted.commit();
            commitPartialRows(sortedName);
        });
    }

    private void commitWholeRows(NewFiles files, String sortedName) {
        try (StaffaWriter out = sortedByKey(sortedName, keyColumns)) {
            for (String file : files.names()) {
                try (StaffaReader rows = drafts.open(file)) {
                    rows.scan().select(keyColumns.names()).forEachBatch(out::write);
                }
            }
            out.commit();
        }
        Change change = forEachStretch(sortedName, keyColumns, (stretch, deleter) -> {
            SortedKeys keys = new SortedKeys(stretch, order);
            deleter.delete(
                    keys.near(),
                    keyColumns.names(),
                    old -> IntStream.range(0, old.rowCount())
                            .filter(row -> keys.find(old, row) >= 0)
                            .toArray());
        });
        transaction.commit(change.append(files));
    }

    private void commitPartialRows(String sortedName) {
        try (Staging staging = newStaging()) {
            Change change = forEachStretch(
                    sortedName, table, (stretch, deleter) -> complete(stretch, deleter, staging.writer()));
            transaction.commit(change.append(staging.finish()));
        }
    }

    /** Writes each old row that has one of some new rows' keys again with that row's values, and then the others. */
    private void complete(Batch stretch, RowDeleter deleter, StaffaWriter out) {
        SortedKeys keys = new SortedKeys(keysOf(stretch), order);
        BitSet matched = new BitSet();
        deleter.delete(keys.near(), table.names(), old -> {
            Batch oldKeys = keysOf(old);
            int[] oldRows = IntStream.range(0, old.rowCount())
                    .filter(row -> keys.find(oldKeys, row) >= 0)
                    .toArray();
            int[] newRows =
                    Arrays.stream(oldRows).map(row -> keys.find(oldKeys, row)).toArray();
            Arrays.stream(newRows).forEach(matched::set);
            out.write(new Batch(table, overlay(table, given, vectorsOf(old, oldRows), vectorsOf(stretch, newRows))));
            return oldRows;
        });
        int[] fresh = IntStream.range(0, stretch.rowCount())
                .filter(row -> !matched.get(row))
                .toArray();
        for (Field field : table.fields()) {
            if (fresh.length > 0 && !field.nullable() && given.find(List.of(field.name())) < 0) {
                throw new StaffaException("No old row has the key "
                        + StoredValues.show(keys.keys().row(fresh[0]))
                        + ", and the new row lacks the NOT NULL column \"" + field.name() + "\"");
            }
        }
        for (int from = 0; from < fresh.length; from += ROWS_PER_WRITE) {
            int[] some = Arrays.copyOfRange(fresh, from, Math.min(fresh.length, from + ROWS_PER_WRITE));
            out.write(new Batch(table, vectorsOf(stretch, some)));
        }
    }

    /** Takes the new values of the fields that were given, and the old values of the others. */
    private static List<ColumnVector> overlay(
            Schema fields, Schema given, List<ColumnVector> old, List<ColumnVector> fresh) {
        List<ColumnVector> merged = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            DataType type = fields.field(i).type();
            int position = given.find(List.of(fields.field(i).name()));
            if (position >= 0 && type.kind() == TypeKind.STRUCT) {
                StructVector struct = new StructVector(
                        type,
                        overlay(
                                type.fields(),
                                given.field(position).type().fields(),
                                ((StructVector) old.get(i)).fields(),
                                ((StructVector) fresh.get(i)).fields()));
                struct.copyNulls(fresh.get(i));
                merged.add(struct);
            } else {
                merged.add((position < 0 ? old : fresh).get(i));
            }
        }
        return merged;
    }

    private List<ColumnVector> vectorsOf(Batch rows, int[] positions) {
        Batch picked = RowOrder.pick(rows, positions, positions.length);
        return IntStream.range(0, table.size()).mapToObj(picked::column).toList();
    }

    /** Reads a file that is sorted by the key, in the table's types for some columns, and then discards it. Returns the deletions. */
    private Change forEachStretch(String name, Schema columns, BiConsumer<Batch, RowDeleter> work) {
        try (RowDeleter deleter = RowDeleter.of(transaction, layout);
                StaffaReader sorted = drafts.open(name);
                Result rows = sorted.scan().execute()) {

            Batch stretch = new Batch(columns);
            Batch last = new Batch(keyColumns);
            for (Batch read = rows.nextBatch(); read != null; read = rows.nextBatch()) {
                Batch batch = Widening.widen(read, columns);
                refuseRepeats(last, keysOf(batch));
                stretch.appendRange(batch, 0, batch.rowCount());
                if (stretch.sizeInBytes() > Math.min(resources.memoryBudget() / 2, 1 << 29)) {
                    work.accept(stretch, deleter);
                    stretch.clear();
                }
            }
            if (stretch.rowCount() > 0) {
                work.accept(stretch, deleter);
            }
            drafts.discard(name);
            return deleter.change();
        }
    }

    /** Checks a batch, and its first key against {@code last}, which it then replaces. */
    private void refuseRepeats(Batch last, Batch keys) {
        for (int row = last.rowCount() == 0 ? 1 : 0; row < keys.rowCount(); row++) {
            if (order.compare(row == 0 ? last : keys, Math.max(0, row - 1), keys, row) == 0) {
                throw new StaffaException("Several new rows have the key " + StoredValues.show(keys.row(row))
                        + ", and an upsert cannot tell which to keep. Leave one, or add a column to the key");
            }
        }
        last.clear();
        last.appendRange(keys, keys.rowCount() - 1, 1);
    }

    private Batch keysOf(Batch rows) {
        return Schemas.view(rows, keyColumns.names());
    }

    private StaffaWriter sortedByKey(String name, Schema columns) {
        return drafts.create(
                name,
                columns,
                Layout.withResources(WriterOptions.defaults().sortBy(order.describe(keyColumns)), resources));
    }

    private Staging newStaging() {
        return new Staging(drafts, layout, layout.toOptions(), resources);
    }
}
