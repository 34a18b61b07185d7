package io.staffa.reader.internal;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.key.KeyPrefixes;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.format.internal.value.Narrowing;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.ScanStats;
import io.staffa.reader.internal.aggregate.Aggregation;
import io.staffa.reader.internal.rows.OrderedRows;
import io.staffa.reader.internal.rows.RowStream;
import io.staffa.reader.internal.scan.BlockletRange;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Operator;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.WorkspacePool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A query's settings, and the choice of what answers it. */
final class FileScan implements Scan {
    private static final long DEFAULT_BUDGET = Runtime.getRuntime().maxMemory() / 4;

    private final WorkspacePool pool;
    private final Schema schema;
    private final BlockletRange range;
    private Projection projection;
    private boolean selected;
    private List<Filter> filters = List.of();
    private List<Aggregate> aggregates = List.of();
    private Aggregation.Keys groups = Aggregation.Keys.NONE;
    private List<SortColumn> order = List.of();
    private @Nullable Nearness nearness;
    private long limit = Long.MAX_VALUE;
    private Plan plan = Plan.AUTO;
    private int threads = 1;
    private long memoryBudget = DEFAULT_BUDGET;

    FileScan(WorkspacePool pool, Projection projection, BlockletRange range) {
        this.range = range;
        this.pool = pool;
        this.schema = pool.file().schema();
        this.projection = projection;
    }

    @Override
    public Scan select(List<String> columns) {
        return selecting(Projection.of(schema, columns));
    }

    @Override
    public Scan select(Schema columns) {
        return selecting(new Projection(
                Narrowing.select(schema, columns),
                Projection.of(schema, columns.names()).columns()));
    }

    private Scan selecting(Projection columns) {
        FileScan copy = copy();
        copy.projection = columns;
        copy.selected = true;
        return copy;
    }

    @Override
    public Scan filter(Filter filter) {
        FileScan copy = copy();
        copy.filters = new ArrayList<>(filters);
        copy.filters.add(filter);
        return copy;
    }

    @Override
    public Scan keyPrefix(@Nullable Object... values) {
        return filter(KeyPrefixes.filter(
                pool.file().footer().sortKey().describe(schema),
                values,
                pool.file().source().location()));
    }

    @Override
    public Scan aggregate(List<Aggregate> functions) {
        if (functions.isEmpty()) {
            throw new StaffaException("Give at least one aggregate");
        }
        FileScan copy = copy();
        copy.aggregates = List.copyOf(functions);
        return copy;
    }

    @Override
    public Scan groupBy(List<String> columns) {
        return grouped(new Aggregation.Keys(List.copyOf(columns), false));
    }

    @Override
    public Scan rollup(List<String> columns) {
        return grouped(new Aggregation.Keys(List.copyOf(columns), true));
    }

    @Override
    public Scan orderBy(List<SortColumn> columns) {
        FileScan copy = copy();
        copy.order = List.copyOf(columns);
        copy.nearness = null;
        return copy;
    }

    @Override
    public Scan orderByDistance(String column, double longitude, double latitude) {
        FileScan copy = copy();
        copy.order = List.of();
        copy.nearness = Nearness.bind(schema, column, longitude, latitude);
        return copy;
    }

    @Override
    public Scan limit(long rows) {
        if (rows < 0) {
            throw new StaffaException("A limit cannot be negative, as " + rows + " is");
        }
        FileScan copy = copy();
        copy.limit = rows;
        return copy;
    }

    @Override
    public Scan plan(Plan choice) {
        FileScan copy = copy();
        copy.plan = choice;
        return copy;
    }

    @Override
    public Scan memoryBudget(long bytes) {
        if (bytes <= 0) {
            throw new StaffaException("The memory budget must be positive, not " + bytes);
        }
        FileScan copy = copy();
        copy.memoryBudget = bytes;
        return copy;
    }

    @Override
    public Scan threads(int count) {
        if (count <= 0) {
            throw new StaffaException("The number of threads must be positive, not " + count);
        }
        FileScan copy = copy();
        copy.threads = count;
        return copy;
    }

    @Override
    public ScanStats forEachBatch(Consumer<Batch> consumer) {
        if (isAggregated() || !order.isEmpty() || nearness != null || limit < Long.MAX_VALUE) {
            throw new StaffaException(
                    "forEachBatch gives rows in no order, so it takes no aggregate, group, order or limit. Use execute");
        }
        try (Execution execution = start()) {
            return execution.stats(RowStream.forEachBatch(
                    execution, projection, rows -> CallbackFailure.call(() -> consumer.accept(rows))));
        } catch (RuntimeException e) {
            throw CallbackFailure.unwrap(e, pool.file());
        }
    }

    @Override
    public Result execute() {
        Operator operator = isAggregated() ? aggregateOperator() : rowOperator();
        return new OperatorResult(pool, start(), operator, limit);
    }

    private Execution start() {
        Filter filter = filters.size() == 1 ? filters.get(0) : new Filter.And(filters);
        return new Execution(pool, Binder.bind(filter, schema), range, plan, threads);
    }

    private boolean isAggregated() {
        return !aggregates.isEmpty() || !groups.columns().isEmpty();
    }

    private Operator rowOperator() {
        if (nearness != null) {
            return OrderedRows.byDistance(projection, nearness, limit, memoryBudget);
        }
        RowOrder bound = RowOrder.bind(order, schema);
        return pool.file().footer().sortKey().startsWith(bound)
                ? new RowStream(projection, limit, memoryBudget)
                : OrderedRows.byColumns(projection, schema, bound, limit, memoryBudget);
    }

    private Operator aggregateOperator() {
        if (nearness != null) {
            throw new StaffaException("Groups and aggregates cannot be ordered by distance");
        }
        if (selected) {
            throw new StaffaException("A scan returns either selected columns or groups and aggregates, not both");
        }
        return new Aggregation(schema, groups, aggregates, order, memoryBudget);
    }

    private Scan grouped(Aggregation.Keys keys) {
        if (keys.columns().isEmpty()) {
            throw new StaffaException("Give at least one column to group by");
        }
        FileScan copy = copy();
        copy.groups = keys;
        return copy;
    }

    private FileScan copy() {
        FileScan copy = new FileScan(pool, projection, range);
        copy.selected = selected;
        copy.filters = filters;
        copy.aggregates = aggregates;
        copy.groups = groups;
        copy.threads = threads;
        copy.order = order;
        copy.nearness = nearness;
        copy.limit = limit;
        copy.plan = plan;
        copy.memoryBudget = memoryBudget;
        return copy;
    }
}
