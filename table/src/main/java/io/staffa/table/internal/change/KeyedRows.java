package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.value.StoredValues;
import io.staffa.format.internal.value.Widening;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Result;
import io.staffa.reader.SplitReader;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.table.internal.columns.SchemaGrowth;
import io.staffa.table.internal.log.Change;
import io.staffa.writer.WriterOptions;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * New rows or keys in some drafts, by which old rows are sought. They are read in order of the key, a stretch at a time, so
 * memory is bounded, and each stretch lets the indexes skip most of the table.
 *
 * @param stored the drafts' columns
 * @param mayRepeat whether several rows may have one key
 */
record KeyedRows(
        Storage storage,
        List<StoredSplit> drafts,
        Schema stored,
        List<String> key,
        boolean mayRepeat,
        WriterOptions resources) {

    /** Fails unless the key's columns are flat, and a table that is there has them. */
    static void requireKey(List<String> key, Schema given, @Nullable Schema table, String location) {
        if (key.isEmpty()) {
            throw new StaffaException("An upsert needs at least one key column");
        }
        for (String name : key) {
            Schemas.flatPosition(given, name, "a key");
            if (table != null && !table.contains(name)) {
                // Every old row would have NULL there, and one new row with NULL would replace them all.
                throw new StaffaException("The key \"" + name + "\" is no column of " + location + ", which has "
                        + StoredValues.show(table.names()));
            }
        }
    }

    /** Returns the table's rows that have one of the keys. */
    Deletion.Found matches(Change change, Deletion deletion) {
        Schema own = change.layout().schema().select(key);
        // Keys to delete may be of a wider type than the table's, which they do not change.
        Schema columns = SchemaGrowth.ofUpsert(
                own,
                Schema.of(IntStream.range(0, key.size())
                        .mapToObj(i -> Field.of(
                                own.field(i).name(), stored.field(key.get(i)).type()))
                        .toList()),
                change.log().root());
        return deletion.find(
                change,
                search -> forEachStretch(
                        key,
                        columns,
                        (stretch, keys) -> search.find(keys.near(), columns.names(), resources.threads(), found -> {
                            Batch old = Widening.widen(found, columns);
                            return IntStream.range(0, old.rowCount())
                                    .filter(row -> keys.find(old, row) >= 0)
                                    .toArray();
                        })));
    }

    /** Reads some of the drafts' columns, the key's among them, as those of a schema that they widen to. */
    void forEachStretch(List<String> read, Schema columns, BiConsumer<Batch, SortedKeys> work) {
        RowOrder order = new RowOrder(RadixSort.identity(key.size()), new boolean[key.size()]);
        List<String> names = stored.select(key).names();
        Consumer<Batch> take = stretch -> work.accept(stretch, new SortedKeys(Schemas.view(stretch, names), order));
        try (SplitReader reader = SplitReader.open(storage, stored);
                Result rows = reader.scan(drafts)
                        .select(read)
                        .orderBy(key.stream().map(SortColumn::ascending).toList())
                        .threads(resources.threads())
                        .memoryBudget(resources.memoryBudget())
                        .spillFolder(resources.spillFolder())
                        .execute()) {
            Batch stretch = new Batch(columns);
            Batch last = new Batch(columns.select(names));
            for (Batch next = rows.nextBatch(); next != null; next = rows.nextBatch()) {
                Batch batch = Widening.widen(next, columns);
                if (!mayRepeat) {
                    refuseRepeats(order, last, Schemas.view(batch, names));
                }
                stretch.appendRange(batch, 0, batch.rowCount());
                if (stretch.sizeInBytes() > Math.min(resources.memoryBudget() / 2, 1 << 29)) {
                    take.accept(stretch);
                    stretch.clear();
                }
            }
            if (stretch.rowCount() > 0) {
                take.accept(stretch);
            }
        }
    }

    /** Checks a batch, and its first key against {@code last}, which it then replaces. */
    private static void refuseRepeats(RowOrder order, Batch last, Batch keys) {
        for (int row = last.rowCount() == 0 ? 1 : 0; row < keys.rowCount(); row++) {
            if (order.compare(row == 0 ? last : keys, Math.max(0, row - 1), keys, row) == 0) {
                throw new StaffaException("Several new rows have the key " + StoredValues.show(keys.row(row))
                        + ", and an upsert cannot tell which to keep. Leave one, or add a column to the key");
            }
        }
        last.clear();
        last.appendRange(keys, keys.rowCount() - 1, 1);
    }
}
