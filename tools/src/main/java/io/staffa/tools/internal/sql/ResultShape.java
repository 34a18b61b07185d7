package io.staffa.tools.internal.sql;

import io.staffa.format.SortColumn;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Scan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The columns that a scan must return for a select list, and how its rows are grouped and ordered. */
final class ResultShape {
    private final Grouping grouping;
    /** Each distinct term's position in the scan's result, where group columns come first. */
    private final Map<Term, Integer> positions = new LinkedHashMap<>();
    /** The terms to order by, and whether each descends. */
    private final Map<Term, Boolean> order;

    ResultShape(SelectList selected, Grouping grouping, Map<Term, Boolean> order) {
        this.grouping = grouping;
        grouping.columns().forEach(column -> position(Term.column(column)));
        selected.terms().forEach(this::position);
        this.order = order;
        for (Term term : order.keySet()) {
            boolean nearestFirst = term.function() instanceof ShapeFunction.Metres && order.equals(Map.of(term, false));
            if (term.function() != null && (!nearestFirst || isAggregated())) {
                throw Unsupported.sql("ORDER BY " + term.name());
            }
        }
        if (isAggregated()) {
            order.keySet().forEach(this::position);
        }
    }

    int position(Term term) {
        return positions.computeIfAbsent(term.source(), unused -> positions.size());
    }

    Scan apply(Scan scan) {
        Scan shaped = isAggregated()
                ? aggregate(scan)
                : scan.select(positions.keySet().stream().map(Term::name).toList());
        for (Term term : order.keySet()) {
            if (term.function() instanceof ShapeFunction.Metres from) {
                return shaped.orderByDistance(from.column(), from.longitude(), from.latitude());
            }
        }
        List<SortColumn> sortColumns = new ArrayList<>();
        order.forEach((term, descending) -> sortColumns.add(new SortColumn(nameInScan(term), descending)));
        return sortColumns.isEmpty() ? shaped : shaped.orderBy(sortColumns);
    }

    private boolean isAggregated() {
        return !grouping.columns().isEmpty()
                || positions.keySet().stream().anyMatch(Term::isAggregate)
                || order.keySet().stream().anyMatch(Term::isAggregate);
    }

    private Scan aggregate(Scan scan) {
        List<Aggregate> aggregates = new ArrayList<>();
        for (Term term :
                positions.keySet().stream().skip(grouping.columns().size()).toList()) {
            Aggregate aggregate = term.aggregate();
            if (aggregate == null) {
                throw Unsupported.likelyMistake(
                        "Column \"" + term.name() + "\" is neither grouped nor aggregated."
                                + " Add it to GROUP BY, or put it in an aggregate such as min",
                        List.of(term.name()));
            }
            aggregates.add(aggregate.as(nameInScan(term)));
        }
        Scan grouped = grouping.apply(scan);
        return aggregates.isEmpty() ? grouped : grouped.aggregate(aggregates);
    }

    /** An aggregate is numbered, as a group column may itself be named like {@code count(*)}. */
    private String nameInScan(Term term) {
        return term.isAggregate() ? term.name() + " #" + (position(term) + 1) : term.name();
    }
}
