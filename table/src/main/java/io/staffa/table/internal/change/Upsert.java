package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.sort.Ranks;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.stats.Extremes;
import io.staffa.format.internal.value.StoredValues;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.log.Transaction;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Deletes the old rows whose keys some new files have. The new keys are sorted on disk and taken a stretch at a time,
 * so memory is bounded, and each stretch lets the indexes skip most of the table.
 */
final class Upsert {
    private static final int MOST_LISTED_VALUES = 10_000;

    private final Transaction transaction;
    private final Schema keyColumns;
    private final RowOrder order;
    private final WriterOptions resources;

    Upsert(Transaction transaction, Schema table, List<String> key, WriterOptions resources) {
        if (key.isEmpty()) {
            throw new StaffaException("An upsert needs at least one key column");
        }
        this.transaction = transaction;
        this.keyColumns = table.select(key.stream()
                .mapToInt(name -> Schemas.flatPosition(table, name, "a key"))
                .toArray());
        this.order = new RowOrder(RadixSort.identity(key.size()), new boolean[key.size()]);
        this.resources = resources;
    }

    void deleteOldRows(NewFiles files, RowDeleter deleter) {
        String name = sortKeys(files);
        try (StaffaReader sorted = transaction.drafts().open(name);
                Result keys = sorted.scan().execute()) {
            Batch stretch = new Batch(keyColumns);
            Batch last = new Batch(keyColumns);
            for (Batch batch = keys.nextBatch(); batch != null; batch = keys.nextBatch()) {
                refuseRepeats(last, batch);
                stretch.appendRange(batch, 0, batch.rowCount());
                if (stretch.sizeInBytes() > Math.min(resources.memoryBudget() / 2, 1 << 29)) {
                    delete(stretch, deleter);
                    stretch.clear();
                }
            }
            if (stretch.rowCount() > 0) {
                delete(stretch, deleter);
            }
        }
        transaction.drafts().discard(name);
    }

    private String sortKeys(NewFiles files) {
        String name = transaction.drafts().newName(Drafts.DATA_ENDING);
        WriterOptions options =
                Layout.withResources(WriterOptions.defaults().sortBy(order.describe(keyColumns)), resources);
        try (StaffaWriter out = transaction.drafts().create(name, keyColumns, options)) {
            for (String file : files.names()) {
                try (StaffaReader rows = transaction.drafts().open(file)) {
                    rows.scan().select(keyColumns.names()).forEachBatch(out::write);
                }
            }
            out.commit();
        }
        return name;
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

    private void delete(Batch keys, RowDeleter deleter) {
        Filter near = new Filter.And(IntStream.range(0, keyColumns.size())
                .mapToObj(column -> covering(keyColumns.field(column).name(), keys.column(column)))
                .toList());
        deleter.delete(near, keyColumns.names(), (old, row) -> contains(keys, old, row));
    }

    /** Returns a filter that all of a column's values meet, and few others. */
    private static Filter covering(String column, ColumnVector values) {
        Ranks listed = Ranks.of(values, MOST_LISTED_VALUES, new LongVector(DataType.BIGINT));
        Extremes range = Extremes.of(values, 0, values.size());
        Filter present = listed == null
                ? Filter.between(column, values.value(range.minRow()), values.value(range.maxRow()))
                : Filter.in(
                        column,
                        IntStream.range(0, listed.distinct().size())
                                .mapToObj(listed.distinct()::value)
                                .toArray());
        return range.nullCount() == 0 ? present : Filter.or(present, Filter.isNull(column));
    }

    private boolean contains(Batch sorted, Batch other, int row) {
        for (int low = 0, high = sorted.rowCount(); low < high; ) {
            int middle = (low + high) >>> 1;
            int comparison = order.compare(sorted, middle, other, row);
            if (comparison == 0) {
                return true;
            }
            low = comparison < 0 ? middle + 1 : low;
            high = comparison < 0 ? high : middle;
        }
        return false;
    }
}
