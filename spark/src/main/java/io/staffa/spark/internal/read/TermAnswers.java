package io.staffa.spark.internal.read;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.KeyIds;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.reader.Scan;
import io.staffa.reader.Split;
import io.staffa.spark.internal.types.SparkBatches;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Partial sums of decimal arithmetic, in longs, where Spark would make several objects for each row. They come in rows
 * of their own, with NULL for the other aggregates. A sum that is about to outgrow a long is handed over as it stands.
 */
final class TermAnswers implements Answers {
    private static final int MOST_GROUPS = 1 << 16;
    private static final long MOST_KEY_BYTES = 16 << 20;

    private final Iterator<List<Split>> steps;
    private final Schema selected;
    private final List<DataType> keyTypes;
    private final Map<Integer, DecimalTerm> termsByColumn = new LinkedHashMap<>();
    private final SparkBatches batches;
    private final Schema answer;
    private final Map<Integer, LongVector> sums = new LinkedHashMap<>();
    private final Batch keys;
    private KeyIds groups;

    TermAnswers(PushedAggregates pushed, Schema table, List<Split> splits) {
        this.steps = List.of(splits).iterator();
        for (int call = 0; call < pushed.calls().size(); call++) {
            DecimalTerm term = pushed.calls().get(call).term();
            if (term != null) {
                termsByColumn.put(pushed.keys().size() + call, term);
                sums.put(pushed.keys().size() + call, new LongVector(DataType.BIGINT));
            }
        }
        this.selected = table.select(Stream.concat(
                        pushed.keys().stream(), termsByColumn.values().stream().flatMap(DecimalTerm::columns))
                .distinct()
                .toList());
        this.keyTypes =
                pushed.keys().stream().map(key -> table.field(key).type()).toList();
        this.answer = pushed.answerIn(table);
        this.batches = new SparkBatches(pushed.columns(), answer);
        this.keys = new Batch(
                selected.select(IntStream.range(0, Math.max(1, keyTypes.size())).toArray()));
        this.groups = new KeyIds(keyTypes);
    }

    @Override
    public @Nullable List<Split> nextSplits() {
        return steps.hasNext() ? steps.next() : null;
    }

    @Override
    public Scan query(Scan matching) {
        return matching.select(selected);
    }

    @Override
    public Iterator<ColumnarBatch> toSpark(Batch rows) {
        int[] ids = new int[rows.rowCount()];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = groups.idOf(rows, row);
            if (ids[row] == keys.rowCount()) {
                keys.appendRange(rows, row, 1);
                sums.values().forEach(LongVector::appendNull);
            }
        }
        Batch early = new Batch(answer);
        termsByColumn.forEach((column, term) -> add(term, rows, ids, column, early));
        if (keys.rowCount() >= MOST_GROUPS || keys.sizeInBytes() > MOST_KEY_BYTES) {
            drainTo(early);
        }
        return early.rowCount() == 0
                ? Collections.emptyIterator()
                : List.of(batches.view(early)).iterator();
    }

    @Override
    public Iterator<ColumnarBatch> finish() {
        Batch rest = new Batch(answer);
        drainTo(rest);
        return List.of(batches.view(rest)).iterator();
    }

    private void add(DecimalTerm term, Batch rows, int[] ids, int column, Batch early) {
        LongVector totals = requireNonNull(sums.get(column));
        int[] present = presentRows(term, rows);
        long[] values;
        try {
            values = term.unscaled(rows);
        } catch (ArithmeticException pastLong) {
            Arrays.stream(present)
                    .forEach(row -> append(early, ids[row], other -> other == column ? term.exact(rows, row) : null));
            return;
        }
        LongVector zero = new LongVector(DataType.BIGINT);
        zero.appendLong(0);
        for (int row : present) {
            int group = ids[row];
            if (totals.isNull(group)) {
                totals.set(group, zero, 0);
            }
            long before = totals.longAt(group);
            long after = before + values[row];
            if (((before ^ after) & (values[row] ^ after)) < 0) {
                append(early, group, other -> other == column ? sumOf(column, group) : null);
                after = values[row];
            }
            totals.values()[group] = after;
        }
    }

    private static int[] presentRows(DecimalTerm term, Batch rows) {
        List<ColumnVector> nullable = term.columns()
                .map(rows::column)
                .filter(ColumnVector::mayHaveNulls)
                .toList();
        return nullable.isEmpty()
                ? IntStream.range(0, rows.rowCount()).toArray()
                : IntStream.range(0, rows.rowCount())
                        .filter(row -> nullable.stream().noneMatch(column -> column.isNull(row)))
                        .toArray();
    }

    private void drainTo(Batch out) {
        IntStream.range(0, keys.rowCount()).forEach(group -> append(out, group, column -> sumOf(column, group)));
        keys.clear();
        sums.values().forEach(LongVector::clear);
        groups = new KeyIds(keyTypes);
    }

    private @Nullable BigDecimal sumOf(int column, int group) {
        LongVector totals = sums.get(column);
        return totals == null || totals.isNull(group)
                ? null
                : BigDecimal.valueOf(
                        totals.longAt(group), answer.field(column).type().scale());
    }

    private void append(Batch out, int group, IntFunction<@Nullable BigDecimal> valueOfColumn) {
        for (int column = 0; column < answer.size(); column++) {
            if (column < keyTypes.size()) {
                out.column(column).appendRange(keys.column(column), group, 1);
            } else {
                out.column(column).append(valueOfColumn.apply(column));
            }
        }
    }
}
