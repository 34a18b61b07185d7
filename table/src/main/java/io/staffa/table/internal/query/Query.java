package io.staffa.table.internal.query;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Scan;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a scan across files. A scan changes only a copy that nobody else has yet. */
final class Query {
    Schema columns;
    boolean selected;
    Filter filter = Filter.all();

    List<Aggregate> aggregates = List.of();
    List<String> groupBy = List.of();
    boolean rollup;
    List<SortColumn> order = List.of();

    @Nullable
    Nearness nearness;

    long limit = Long.MAX_VALUE;
    long memoryBudget = Runtime.getRuntime().maxMemory() / 4;
    /** The settings that each file's scan takes as they are. */
    UnaryOperator<Scan> perFile = scan -> scan;

    private Query(Schema columns) {
        this.columns = columns;
    }

    static Query all(Schema schema) {
        return new Query(schema);
    }

    boolean isAggregated() {
        return !aggregates.isEmpty() || !groupBy.isEmpty();
    }

    /** Returns the selected columns, and then those of some others that are not among them. */
    Schema columnsAnd(Schema table, List<String> others) {
        return Schema.of(Stream.concat(
                        columns.fields().stream(),
                        others.stream()
                                .map(table::field)
                                .distinct()
                                .filter(field -> columns.find(List.of(field.name())) < 0))
                .toList());
    }

    void addPerFile(UnaryOperator<Scan> setting) {
        UnaryOperator<Scan> earlier = perFile;
        perFile = scan -> setting.apply(earlier.apply(scan));
    }

    Query copy() {
        Query copy = new Query(columns);
        copy.selected = selected;
        copy.filter = filter;

        copy.aggregates = aggregates;
        copy.groupBy = groupBy;
        copy.rollup = rollup;
        copy.order = order;
        copy.nearness = nearness;
        copy.limit = limit;
        copy.memoryBudget = memoryBudget;
        copy.perFile = perFile;
        return copy;
    }
}
