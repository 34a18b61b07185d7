package io.staffa.reader.internal.query;

import io.staffa.format.Filter;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Resources;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of a scan. {@link QueryScan} changes only a copy that nobody else has yet. */
final class Query {

    Projection projection;
    boolean selected;
    List<Filter> filters = List.of();
    List<Aggregate> aggregates = List.of();
    List<String> groupBy = List.of();
    boolean rollup;
    List<SortColumn> order = List.of();

    @Nullable
    Nearness nearness;

    @Nullable
    String rowNumbers;

    @Nullable
    Duration timeLimit;

    long limit = Long.MAX_VALUE;
    Plan plan = Plan.AUTO;
    Resources resources = Resources.DEFAULTS;

    /** Creates the query of every row. */
    Query(Projection everyColumn) {
        this.projection = everyColumn;
    }

    Filter filter() {
        return filters.size() == 1 ? filters.get(0) : new Filter.And(filters);
    }

    boolean isAggregated() {
        return !aggregates.isEmpty() || !groupBy.isEmpty();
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
        copy.rowNumbers = rowNumbers;
        copy.limit = limit;
        copy.timeLimit = timeLimit;
        copy.plan = plan;
        copy.resources = resources;
        return copy;
    }
}
