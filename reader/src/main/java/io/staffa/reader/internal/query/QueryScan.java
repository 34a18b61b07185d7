package io.staffa.reader.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.format.internal.value.Narrowing;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.ScanStats;
import io.staffa.reader.internal.scan.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers and checks a scan's settings. Subclasses answer it. */
public abstract class QueryScan implements Scan {
    protected final Schema schema;
    protected final Query query;

    protected QueryScan(Schema schema, Query query) {
        this.schema = schema;
        this.query = query;
    }

    /** Returns a scan of the same rows with other settings. */
    protected abstract Scan with(Query changed);

    protected abstract Result run();

    /** Runs a query that has no aggregate, group, order or limit. */
    protected abstract ScanStats runUnordered(Consumer<Batch> consumer);

    @Override
    public final Scan select(List<String> columns) {
        return selecting(Projection.of(schema, columns));
    }

    @Override
    public final Scan select(Schema columns) {
        return selecting(new Projection(
                Narrowing.select(schema, columns),
                Projection.of(schema, columns.names()).columns()));
    }

    @Override
    public final Scan filter(Filter filter) {
        Query copy = query.copy();
        copy.filters = new ArrayList<>(query.filters);
        copy.filters.add(filter);
        return with(copy);
    }

    @Override
    public final Scan aggregate(List<Aggregate> aggregates) {
        if (aggregates.isEmpty()) {
            throw new StaffaException("Give at least one aggregate");
        }
        Query copy = query.copy();
        copy.aggregates = List.copyOf(aggregates);
        return with(copy);
    }

    @Override
    public final Scan groupBy(List<String> columns) {
        return grouping(columns, false);
    }

    @Override
    public final Scan rollup(List<String> columns) {
        return grouping(columns, true);
    }

    @Override
    public final Scan orderBy(List<SortColumn> order) {
        Query copy = query.copy();
        copy.order = List.copyOf(order);
        copy.nearness = null;
        return with(copy);
    }

    @Override
    public final Scan orderByDistance(String column, double longitude, double latitude) {
        Query copy = query.copy();
        copy.order = List.of();
        copy.nearness = Nearness.bind(schema, column, longitude, latitude);
        return with(copy);
    }

    @Override
    public final Scan limit(long rows) {
        if (rows < 0) {
            throw new StaffaException("A limit cannot be negative, as " + rows + " is");
        }
        Query copy = query.copy();
        copy.limit = rows;
        return with(copy);
    }

    @Override
    public final Scan plan(Plan plan) {
        Query copy = query.copy();
        copy.plan = plan;
        return with(copy);
    }

    @Override
    public final Scan memoryBudget(long bytes) {
        if (bytes <= 0) {
            throw new StaffaException("The memory budget must be positive, not " + bytes);
        }
        Query copy = query.copy();
        copy.memoryBudget = bytes;
        return with(copy);
    }

    @Override
    public final Scan threads(int count) {
        if (count <= 0) {
            throw new StaffaException("The number of threads must be positive, not " + count);
        }
        Query copy = query.copy();
        copy.threads = count;
        return with(copy);
    }

    @Override
    public final ScanStats forEachBatch(Consumer<Batch> consumer) {
        if (query.isAggregated() || !query.order.isEmpty() || query.nearness != null || query.limit < Long.MAX_VALUE) {
            throw new StaffaException(
                    "forEachBatch gives rows in no order, so it takes no aggregate, group, order or limit. Use execute");
        }
        return runUnordered(consumer);
    }

    @Override
    public final Result execute() {
        if (query.isAggregated() && query.nearness != null) {
            throw new StaffaException("Groups and aggregates cannot be ordered by distance");
        }
        if (query.isAggregated() && query.selected) {
            throw new StaffaException("A scan returns either selected columns or groups and aggregates, not both");
        }
        return run();
    }

    private Scan selecting(Projection columns) {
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
