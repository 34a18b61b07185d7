package io.staffa.reader.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.key.KeyPrefixes;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.format.internal.value.Narrowing;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.ScanStats;
import io.staffa.reader.Split;
import io.staffa.reader.internal.aggregate.Aggregation;
import io.staffa.reader.internal.rows.OrderedRows;
import io.staffa.reader.internal.rows.RowNumbers;
import io.staffa.reader.internal.rows.RowStream;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Resources;
import io.staffa.reader.internal.scan.Scanner;
import io.staffa.reader.internal.source.Relation;
import io.staffa.reader.internal.source.SplitSource;
import io.staffa.reader.internal.source.StoredSplit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A query on any splits: one file's, a folder's or a table's. It gathers and checks the settings, and picks the operators. */
public final class QueryScan implements Scan {
    /** More files than this are left for the readers of their splits to open. */
    private static final int MOST_FILES_PLANNED = 256;

    /** Planning mostly waits for storage. */
    private static final int PLANNING_THREADS = 16;

    private final Relation relation;
    private final SplitSource source;
    private final Schema schema;
    private final Query query;

    /** Creates the scan of every row and column. */
    public QueryScan(Relation relation, SplitSource source) {
        this(relation, source, new Query(Projection.all(relation.schema())));
    }

    private QueryScan(Relation relation, SplitSource source, Query query) {
        this.relation = relation;
        this.source = source;
        this.schema = relation.schema();
        this.query = query;
    }

    private QueryScan with(Query changed) {
        return new QueryScan(relation, source, changed);
    }

    @Override
    public Scan keyPrefix(@Nullable Object... values) {
        return filter(KeyPrefixes.filter(source.sortKey(), values, relation.name()));
    }

    @Override
    public QueryScan select(List<String> columns) {
        return selecting(Projection.of(schema, columns));
    }

    @Override
    public Scan select(Schema columns) {
        return selecting(new Projection(
                Narrowing.select(schema, columns),
                Projection.of(schema, columns.names()).columns()));
    }

    @Override
    public Scan withRowNumbers(String column) {
        Query copy = query.copy();
        copy.rowNumbers = column;
        return with(copy);
    }

    @Override
    public QueryScan filter(Filter filter) {
        Query copy = query.copy();
        copy.filters = new ArrayList<>(query.filters);
        copy.filters.add(filter);
        return with(copy);
    }

    @Override
    public Scan aggregate(List<Aggregate> aggregates) {
        if (aggregates.isEmpty()) {
            throw new StaffaException("Give at least one aggregate");
        }
        Query copy = query.copy();
        copy.aggregates = List.copyOf(aggregates);
        return with(copy);
    }

    @Override
    public Scan groupBy(List<String> columns) {
        return grouping(columns, false);
    }

    @Override
    public Scan rollup(List<String> columns) {
        return grouping(columns, true);
    }

    @Override
    public Scan orderBy(List<SortColumn> order) {
        Query copy = query.copy();
        copy.order = List.copyOf(order);
        copy.nearness = null;
        return with(copy);
    }

    @Override
    public Scan orderByDistance(String column, double longitude, double latitude) {
        Query copy = query.copy();
        copy.order = List.of();
        copy.nearness = Nearness.bind(schema, column, longitude, latitude);
        return with(copy);
    }

    @Override
    public Scan limit(long rows) {
        if (rows < 0) {
            throw new StaffaException("A limit cannot be negative, as " + rows + " is");
        }
        Query copy = query.copy();
        copy.limit = rows;
        return with(copy);
    }

    @Override
    public Scan plan(Plan plan) {
        Query copy = query.copy();
        copy.plan = plan;
        return with(copy);
    }

    @Override
    public Scan memoryBudget(long bytes) {
        if (bytes <= 0) {
            throw new StaffaException("The memory budget must be positive, not " + bytes);
        }
        Query copy = query.copy();
        copy.resources = new Resources(query.resources.threads(), bytes, query.resources.spillFolder());
        return with(copy);
    }

    @Override
    public QueryScan threads(int count) {
        if (count <= 0) {
            throw new StaffaException("The number of threads must be positive, not " + count);
        }
        Query copy = query.copy();
        copy.resources = new Resources(count, query.resources.memoryBudget(), query.resources.spillFolder());
        return with(copy);
    }

    @Override
    public Scan spillFolder(Path folder) {
        Query copy = query.copy();
        copy.resources = new Resources(query.resources.threads(), query.resources.memoryBudget(), folder);
        return with(copy);
    }

    @Override
    public Scan timeLimit(Duration time) {
        if (time.isNegative()) {
            throw new StaffaException("A time limit cannot be negative, as " + time + " is");
        }
        Query copy = query.copy();
        copy.timeLimit = time;
        return with(copy);
    }

    @Override
    public ScanStats forEachBatch(Consumer<Batch> consumer) {
        if (query.isAggregated() || !query.order.isEmpty() || query.nearness != null || query.limit < Long.MAX_VALUE) {
            throw new StaffaException(
                    "forEachBatch gives rows in no order, so it takes no aggregate, group, order or limit. Use execute");
        }
        RowNumbers numbers = rowNumbers();
        return forEachZone((rows, scanner) -> consumer.accept(numbers == null ? rows : numbers.add(rows, scanner)));
    }

    /** As {@link #forEachBatch}, with the scanner, which tells where the rows lie. */
    public ScanStats forEachZone(BiConsumer<Batch, Scanner> consumer) {
        try (Execution execution = start(query.resources)) {
            return execution.stats(
                    execution.confirmed(() -> RowStream.forEachBatch(execution, query.projection, consumer)));
        }
    }

    @Override
    public List<Split> splits() {
        int threads = Math.max(1, Math.min(PLANNING_THREADS, source.totals().files()));
        try (Execution execution =
                start(new Resources(threads, query.resources.memoryBudget(), query.resources.spillFolder()))) {
            if (execution.candidates().length > MOST_FILES_PLANNED) {
                return Arrays.stream(execution.candidates())
                        .mapToObj(source::split)
                        .filter(split -> split.endBlocklet() > 0)
                        .map(Split.class::cast)
                        .toList();
            }
            Map<Integer, List<Split.Blocklet>> kept = new TreeMap<>();
            Supplier<Map.@Nullable Entry<Integer, Split.Blocklet>> blocklets =
                    execution.inOrder(scanner -> scanner.nextZone()
                            ? Map.entry(
                                    scanner.plan().position(),
                                    StoredSplit.describe(scanner.plan().view().file(), scanner.blocklet()))
                            : null);
            return execution.confirmed(() -> {
                for (var next = blocklets.get(); next != null; next = blocklets.get()) {
                    kept.computeIfAbsent(next.getKey(), position -> new ArrayList<>())
                            .add(next.getValue());
                }
                return kept.entrySet().stream()
                        .<Split>map(file -> source.split(file.getKey()).keeping(file.getValue()))
                        .toList();
            });
        }
    }

    @Override
    public Result execute() {
        RowNumbers numbers = rowNumbers();
        if (numbers != null) {
            return resultOf(numbers.schema(), execution -> numbers.stream(execution, query.projection));
        }
        if (query.isAggregated() && query.nearness != null) {
            throw new StaffaException("Groups and aggregates cannot be ordered by distance");
        }
        if (query.isAggregated() && query.selected) {
            throw new StaffaException("A scan returns either selected columns or groups and aggregates, not both");
        }
        if (query.isAggregated()) {
            Aggregation aggregation =
                    new Aggregation(schema, query.groupBy, query.aggregates, query.rollup, query.order);
            return resultOf(aggregation.schema(), execution -> aggregation.run(execution, query.limit));
        }
        Nearness nearness = query.nearness;
        RowOrder order = RowOrder.bind(query.order, schema);
        return resultOf(
                query.projection.schema(),
                execution -> nearness == null
                        ? OrderedRows.byColumns(execution, query.projection, order, query.limit)
                        : OrderedRows.byDistance(execution, query.projection, nearness, query.limit));
    }

    private @Nullable RowNumbers rowNumbers() {
        if (query.rowNumbers == null) {
            return null;
        }
        if (query.isAggregated() || !query.order.isEmpty() || query.nearness != null) {
            throw new StaffaException("A scan with row numbers takes no aggregate, group or order");
        }
        return RowNumbers.after(query.projection.schema(), query.rowNumbers);
    }

    private Result resultOf(Schema columns, Function<Execution, Batches> operator) {
        Execution execution = start(query.resources);
        return new QueryResult(columns, execution, () -> operator.apply(execution), query.limit);
    }

    private Execution start(Resources resources) {
        Execution execution = new Execution(relation, source, query.filter(), query.plan, resources);
        if (query.timeLimit != null) {
            execution.failAfter(query.timeLimit);
        }
        return execution;
    }

    private QueryScan selecting(Projection columns) {
        Query copy = query.copy();
        copy.projection = columns;
        copy.selected = true;
        return with(copy);
    }

    private Scan grouping(List<String> columns, boolean rollup) {
        if (columns.isEmpty()) {
            throw new StaffaException("Give at least one column to group by");
        }
        Query copy = query.copy();
        copy.groupBy = Schemas.select(schema, columns).names();
        copy.rollup = rollup;
        return with(copy);
    }
}
