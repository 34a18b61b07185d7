package io.staffa.table.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.key.KeyPrefixes;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.format.internal.value.Narrowing;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.ScanStats;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A scan across files: each answers as much as it can, and the answers are joined or merged. */
record TableScan(CatalogTable table, Query query) implements Scan {
    @Override
    public Scan select(List<String> columns) {
        require(!columns.isEmpty(), "Select at least one column");
        return select(schemaOf(columns));
    }

    @Override
    public Scan select(Schema columns) {
        return with(copy -> {
            copy.columns = Narrowing.select(table.schema(), columns);
            copy.selected = true;
        });
    }

    @Override
    public Scan filter(Filter filter) {
        return with(copy -> copy.filter = copy.filter.equals(Filter.all()) ? filter : Filter.and(copy.filter, filter));
    }

    @Override
    public Scan keyPrefix(@Nullable Object... values) {
        return filter(KeyPrefixes.filter(table.sortKey(), values, "The table"));
    }

    @Override
    public Scan aggregate(List<Aggregate> aggregates) {
        require(!aggregates.isEmpty(), "Give at least one aggregate");
        return with(copy -> copy.aggregates = List.copyOf(aggregates));
    }

    @Override
    public Scan groupBy(List<String> columns) {
        require(!columns.isEmpty(), "Give at least one column to group by");
        return with(copy -> {
            copy.groupBy = schemaOf(columns).names();
            copy.rollup = false;
        });
    }

    @Override
    public Scan rollup(List<String> columns) {
        return ((TableScan) groupBy(columns)).with(copy -> copy.rollup = true);
    }

    @Override
    public Scan orderBy(List<SortColumn> order) {
        return with(copy -> {
            copy.order = List.copyOf(order);
            copy.nearness = null;
        });
    }

    @Override
    public Scan orderByDistance(String column, double longitude, double latitude) {
        return with(copy -> {
            copy.order = List.of();
            copy.nearness = Nearness.bind(table.schema(), column, longitude, latitude);
        });
    }

    @Override
    public Scan limit(long rows) {
        require(rows >= 0, "A limit cannot be negative, as " + rows + " is");
        return with(copy -> copy.limit = rows);
    }

    @Override
    public Scan plan(Plan plan) {
        return with(copy -> copy.addPerFile(scan -> scan.plan(plan)));
    }

    @Override
    public Scan memoryBudget(long bytes) {
        require(bytes > 0, "The memory budget must be positive, not " + bytes);
        return with(copy -> copy.memoryBudget = bytes);
    }

    @Override
    public Scan threads(int count) {
        require(count > 0, "The number of threads must be positive, not " + count);
        return with(copy -> copy.addPerFile(scan -> scan.threads(count)));
    }

    @Override
    public ScanStats forEachBatch(Consumer<Batch> consumer) {
        require(
                !query.isAggregated()
                        && query.order.isEmpty()
                        && query.nearness == null
                        && query.limit == Long.MAX_VALUE,
                "forEachBatch takes no aggregate, group, order or limit. Use execute");
        Schema schema = query.columns;
        LongAdder rows = new LongAdder();
        try (FileWalk files = new FileWalk(table, query)) {
            while (files.next()) {
                FileFilter filter = files.filter();
                files.record(files.scan().select(filter.toRead(schema)).forEachBatch(stored -> {
                    Batch kept = filter.keep(stored);
                    if (kept.rowCount() > 0) {
                        rows.add(kept.rowCount());
                        consumer.accept(new Batch(schema, filter.columns().convert(kept, schema)));
                    }
                }));
            }
            return files.stats(rows.sum());
        }
    }

    @Override
    public Result execute() {
        require(
                !(query.isAggregated() && query.selected),
                "A scan returns either selected columns or groups and aggregates, not both");
        require(!query.isAggregated() || query.nearness == null, "Groups and aggregates cannot be ordered by distance");
        FileWalk files = new FileWalk(table, query);
        if (query.isAggregated()) {
            TableAggregation aggregation = new TableAggregation(table.schema(), query);
            return TableResult.computed(aggregation.schema(), files, query.limit, () -> aggregation.run(files));
        }
        Schema schema = query.columns;
        if (query.nearness != null) {
            TableNearest nearest = new TableNearest(table.schema(), query, query.nearness);
            return TableResult.computed(schema, files, query.limit, () -> nearest.run(files, table.catalog()));
        }
        if (files.follows(query.order)) {
            return new TableResult(schema, files, query.limit, () -> files.nextRows(schema));
        }
        TableOrdering ordering = new TableOrdering(table.schema(), query);
        return TableResult.computed(schema, files, query.limit, () -> ordering.run(files));
    }

    private Schema schemaOf(List<String> columns) {
        return Schemas.select(table.schema(), columns);
    }

    private TableScan with(Consumer<Query> change) {
        Query copy = query.copy();
        change.accept(copy);
        return new TableScan(table, copy);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new StaffaException(message);
        }
    }
}
