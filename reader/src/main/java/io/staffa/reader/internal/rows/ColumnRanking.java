package io.staffa.reader.internal.rows;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.stats.Level;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.Selection;
import io.staffa.format.internal.value.Widening;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Scanner;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ranks rows by some of their columns. It holds only those, and the rows' ids, which settle ties. */
final class ColumnRanking implements Ranking<ColumnRanking.Bound> {
    private final Execution execution;
    private final Projection keyColumns;
    private final Schema keysAndId;
    private final boolean descending;
    private final int limit;
    private final Ordering best;

    /** One unit of the first column's statistics, which are null where nothing is known. */
    record Bound(@Nullable Statistics statistics, int unit) {}

    /** Takes an order that names no column twice. */
    ColumnRanking(Execution execution, RowOrder order, int limit) {
        this.execution = execution;
        this.keyColumns = Projection.of(execution.schema(), order.columns());
        this.keysAndId = Schemas.unnamed(
                Stream.concat(keyColumns.schema().fields().stream().map(Field::type), Stream.of(DataType.BIGINT))
                        .toList());
        this.descending = order.descending()[0];
        this.limit = limit;
        RowOrder byKeys =
                new RowOrder(RadixSort.identity(keysAndId.size()), Arrays.copyOf(order.descending(), keysAndId.size()));
        this.best = new Ordering(execution, keysAndId, byKeys, limit, execution.memoryBudget());
    }

    @Override
    public Bound boundOf(Level level, int unit) {
        return new Bound(level.of(keyColumns.columns()[0]), unit);
    }

    @Override
    public int[] columns() {
        return keyColumns.columns();
    }

    /** Unless the files are sorted so, the best rows are scattered. */
    @Override
    public int likelyUnits() {
        return limit;
    }

    @Override
    public int compare(Bound one, Bound other) {
        if (one.statistics == null || other.statistics == null) {
            return Boolean.compare(one.statistics != null, other.statistics != null);
        }
        return compareBound(
                one.statistics,
                one.unit,
                descending ? other.statistics.maxes() : other.statistics.mins(),
                other.unit,
                descending);
    }

    /** Compares the best value that a unit may hold with a row's; a negative result puts the unit first. */
    static int compareBound(Statistics bounds, int unit, ColumnVector values, int row, boolean descending) {
        if (values.isNull(row) || bounds.isAllNull(unit)) {
            return Boolean.compare(bounds.isAllNull(unit), values.isNull(row));
        }
        return descending
                ? values.compare(row, bounds.maxes(), unit)
                : bounds.mins().compare(unit, values, row);
    }

    @Override
    public synchronized boolean isOutranked(Bound bound, long leastId) {
        Batch last = best.last();
        if (last == null || bound.statistics == null) {
            return false;
        }
        int comparison = compareBound(bound.statistics, bound.unit, last.column(0), 0, descending);
        return comparison > 0
                || (comparison == 0
                        && keysAndId.size() == 2
                        && leastId > last.longs(1).longAt(0));
    }

    @Override
    public boolean addFromIndex(Scanner scanner) {
        Batch entries = TopCandidates.find(execution, scanner, keyColumns.columns()[0], descending, limit);
        if (entries == null) {
            return false;
        }
        long[] ids = Arrays.stream(Entries.rows(entries).values(), 0, entries.rowCount())
                .map(scanner::idOf)
                .toArray();
        add(
                keysAndId.size() == 2
                        ? List.of(Widening.widen(
                                entries.column(1), keysAndId.field(0).type()))
                        : Schemas.vectorsOf(RowFetcher.fetch(scanner, keyColumns, ids)),
                ids);
        return true;
    }

    @Override
    public void add(Scanner scanner) {
        Selection selection = scanner.selection();
        ColumnVector first = scanner.read(keyColumns.columns()[0]);
        int[] survivors = scanner.workspace().mask();
        int count;
        synchronized (this) {
            count = best.survivors(first, survivors);
        }
        if (count == 0) {
            return;
        }
        long[] ids = new long[count];
        int[] rows = selection.rows();
        for (int i = 0; i < count; i++) {
            selection.buffer()[i] = rows[survivors[i]];
            ids[i] = scanner.idOf(scanner.zoneFirstRow() + selection.buffer()[i]);
        }
        selection.narrowTo(count);
        add(Schemas.vectorsOf(scanner.read(keyColumns)), ids);
    }

    private synchronized void add(List<ColumnVector> keys, long[] ids) {
        LongVector idColumn = new LongVector(DataType.BIGINT);
        idColumn.appendLongs(ids, 0, ids.length);
        best.add(new Batch(
                keysAndId, Stream.concat(keys.stream(), Stream.of(idColumn)).toList()));
    }

    @Override
    public long[] finish() {
        LongVector ids = new LongVector(DataType.BIGINT);
        Batches sorted = best.finish();
        for (Batch rows = sorted.next(); rows != null; rows = ids.size() < limit ? sorted.next() : null) {
            ids.appendRange(rows.column(keysAndId.size() - 1), 0, Math.min(rows.rowCount(), limit - ids.size()));
        }
        return Arrays.copyOf(ids.values(), ids.size());
    }
}
