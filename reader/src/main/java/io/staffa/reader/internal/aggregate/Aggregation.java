package io.staffa.reader.internal.aggregate;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.reader.Aggregate;
import io.staffa.reader.internal.query.Query;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Aggregates, grouped or not. Grouping runs on ids, and only the result's keys are decoded. */
public final class Aggregation implements Operator {
    private static final int SLICE_STEP_ROWS = 64;
    private static final int SLICE_BYTES = 1 << 20;

    private final int[] keyColumns;
    private final int coarsestLevel;
    private final List<BoundAggregate> aggregates;
    private final Schema schema;
    private final RowOrder order;
    private final long memoryBudget;
    private @Nullable Batch result;
    private int[] positions = {};
    private int next;

    public Aggregation(Schema file, Query query) {
        this.keyColumns = query.groupBy().stream().mapToInt(file::positionOf).toArray();
        this.coarsestLevel = query.rollup() ? 0 : keyColumns.length;
        this.aggregates = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        List<SortColumn> ordering = new ArrayList<>(query.order());
        for (int column : keyColumns) {
            Field key = file.field(column);
            fields.add(new Field(key.name(), key.type(), key.nullable() || query.rollup()));
            ordering.add(SortColumn.ascending(key.name()));
        }
        for (Aggregate function : query.aggregates()) {
            BoundAggregate bound = BoundAggregate.of(function, file);
            aggregates.add(bound);
            fields.add(bound.result());
        }
        this.schema = Schema.of(fields);
        this.order = ordering.isEmpty() ? RowOrder.NONE : RowOrder.bind(ordering, schema);
        this.memoryBudget = query.memoryBudget();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Batch next(Execution execution) {
        if (result == null) {
            result = compute(execution);
            if (keyColumns.length == 0) {
                return result;
            }
            positions = order.sort(result);
        }
        if (next == positions.length) {
            return null;
        }
        Batch slice = new Batch(schema);
        while (next < positions.length && slice.sizeInBytes() < SLICE_BYTES) {
            int count = Math.min(SLICE_STEP_ROWS, positions.length - next);
            slice.appendRows(result, positions, next, count);
            next += count;
        }
        return slice;
    }

    private Batch compute(Execution execution) {
        Batch all = new Batch(schema);
        Map<BoundAggregate, ColumnVector> scanned = new LinkedHashMap<>();
        for (int i = 0; i < aggregates.size(); i++) {
            ColumnVector answer = keyColumns.length == 0 ? IndexAnswers.of(aggregates.get(i), execution) : null;
            if (answer == null && all.schema().size() == 1 && aggregates.get(i).column() < 0) {
                all.longs(0).appendLong(RowCount.of(execution));
            } else if (answer == null) {
                scanned.put(aggregates.get(i), all.column(keyColumns.length + i));
            } else {
                all.column(i).appendRange(answer, 0, 1);
            }
        }
        if (keyColumns.length > 0 || !scanned.isEmpty()) {
            scan(execution, scanned, all);
        }
        return all;
    }

    /** Fills the result's key columns, and the given aggregates' vectors. */
    private void scan(Execution execution, Map<BoundAggregate, ColumnVector> outputs, Batch all) {
        Map<Integer, GlobalKeys> byColumn = new HashMap<>();
        IntFunction<GlobalKeys> keysOf =
                column -> byColumn.computeIfAbsent(column, key -> new GlobalKeys(execution, key));
        List<GlobalKeys> keys = Arrays.stream(keyColumns).mapToObj(keysOf).toList();
        List<BoundAggregate> accumulated = outputs.keySet().stream()
                .filter(aggregate -> !aggregate.needsDistinctValues())
                .toList();
        Map<Integer, List<BoundAggregate>> byDistinctColumn = outputs.keySet().stream()
                .filter(BoundAggregate::needsDistinctValues)
                .collect(Collectors.groupingBy(BoundAggregate::column, TreeMap::new, Collectors.toList()));
        List<Grouping> groupings = new ArrayList<>(List.of(new Grouping(keys, accumulated, true)));
        byDistinctColumn.forEach((column, users) -> groupings.add(new Grouping(
                Stream.concat(keys.stream(), Stream.of(keysOf.apply(column))).toList(),
                List.of(),
                users.stream().anyMatch(user -> user.function() == Aggregate.Function.QUANTILE_DISC))));
        List<GroupTable> tables = GroupScan.run(execution, groupings, keys.size() - coarsestLevel + 1, memoryBudget);
        if (byColumn.values().stream().anyMatch(key -> key.dictionary != null)) {
            execution.note("Grouped on the ids of the global dictionary");
        }

        List<IntStream.Builder> keyIds =
                Stream.generate(IntStream::builder).limit(keys.size()).toList();
        Map<BoundAggregate, IntStream.Builder> quantileIds = new HashMap<>();
        for (int level = keys.size(); level >= coarsestLevel; level--) {
            GroupTable groups = tables.get(0).regroup(IntStream.range(0, level));
            for (int key = 0; key < keys.size(); key++) {
                Arrays.stream(key < level ? groups.tuples.ids(key) : new int[groups.size()], 0, groups.size())
                        .forEach(keyIds.get(key));
            }
            for (int i = 0; i < accumulated.size(); i++) {
                for (int group = 0; group < groups.size(); group++) {
                    groups.accumulators
                            .get(i)
                            .appendResult(group, groups.rows()[group], requireNonNull(outputs.get(accumulated.get(i))));
                }
            }
            int table = 1;
            for (Map.Entry<Integer, List<BoundAggregate>> users : byDistinctColumn.entrySet()) {
                GroupTable pairs = tables.get(table++)
                        .regroup(IntStream.concat(IntStream.range(0, level), IntStream.of(keys.size())));
                DistinctValues values = new DistinctValues(pairs, keysOf.apply(users.getKey()), groups);
                for (BoundAggregate user : users.getValue()) {
                    if (user.function() == Aggregate.Function.COUNT_DISTINCT) {
                        values.appendDistinctCounts((LongVector) requireNonNull(outputs.get(user)));
                    } else {
                        values.addQuantiles(user, quantileIds.computeIfAbsent(user, quantile -> IntStream.builder()));
                    }
                }
            }
        }
        for (int key = 0; key < keys.size(); key++) {
            decode(keys.get(key), keyIds.get(key), all.column(key));
        }
        quantileIds.forEach((user, ids) -> decode(keysOf.apply(user.column()), ids, requireNonNull(outputs.get(user))));
    }

    private static void decode(GlobalKeys column, IntStream.Builder ids, ColumnVector out) {
        int[] all = ids.build().toArray();
        column.decode(all, all.length, out);
    }
}
