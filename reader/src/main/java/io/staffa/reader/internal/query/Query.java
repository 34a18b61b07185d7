package io.staffa.reader.internal.query;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.internal.scan.Projection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a scan. {@link QueryScan} changes only a copy that nobody else has yet. */
public final class Query {
    private static final long DEFAULT_BUDGET = Runtime.getRuntime().maxMemory() / 4;

    Projection projection;
    boolean selected;
    List<Filter> filters = List.of();
    List<Aggregate> aggregates = List.of();
    List<String> groupBy = List.of();
    boolean rollup;
    List<SortColumn> order = List.of();

    @Nullable
    Nearness nearness;

    long limit = Long.MAX_VALUE;
    Plan plan = Plan.AUTO;
    int threads = 1;
    long memoryBudget = DEFAULT_BUDGET;

    /** Creates the query of every row. */
    public Query(Projection everyColumn) {
        this.projection = everyColumn;
    }

    public Schema columns() {
        return projection.schema();
    }

    /** Returns the selected columns, and then those of some others that are not among them. */
    public Schema columnsAnd(Schema table, List<String> others) {
        return Schema.of(Stream.concat(
                        columns().fields().stream(),
                        others.stream()
                                .map(table::field)
                                .distinct()
                                .filter(field -> columns().find(List.of(field.name())) < 0))
                .toList());
    }

    public Filter filter() {
        return filters.size() == 1 ? filters.get(0) : new Filter.And(filters);
    }

    public boolean isAggregated() {
        return !aggregates.isEmpty() || !groupBy.isEmpty();
    }

    public Projection projection() {
        return projection;
    }

    public List<Aggregate> aggregates() {
        return aggregates;
    }

    public List<String> groupBy() {
        return groupBy;
    }

    public boolean rollup() {
        return rollup;
    }

    public List<SortColumn> order() {
        return order;
    }

    public @Nullable Nearness nearness() {
        return nearness;
    }

    public long limit() {
        return limit;
    }

    public Plan plan() {
        return plan;
    }

    public int threads() {
        return threads;
    }

    public long memoryBudget() {
        return memoryBudget;
    }

    Query copy() {
        Query copy = new Query(projection);
        copy.selected = selected;
        copy.filters = filters;
        copy.aggregates = aggregates;
        copy.groupBy = groupBy;
        copy.rollup = rollup;
        copy.order = order;
        copy.nearness = nearness;
        copy.limit = limit;
        copy.plan = plan;
        copy.threads = threads;
        copy.memoryBudget = memoryBudget;
        return copy;
    }
}
