package io.staffa.tools.internal.sql;

import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Scan;
import io.staffa.tools.internal.output.OutputColumn;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.SelectItem;

/** Translates the select list, and the ORDER BY that refers to it. */
final class SelectList {
    private record Item(Term term, String heading) {}

    private final Operands operands;
    private final List<Item> items = new ArrayList<>();
    /** Each distinct term's position in the scan's result. */
    private final Map<Term, Integer> positions = new LinkedHashMap<>();
    /** The terms to order by, and whether each descends. */
    private final Map<Term, Boolean> order = new LinkedHashMap<>();

    SelectList(Operands operands, List<SelectItem<?>> selected, List<OrderByElement> orderBy) {
        this.operands = operands;
        selected.forEach(this::select);
        orderBy.forEach(this::orderBy);
    }

    Scan apply(Scan scan) {
        boolean aggregated = positions.keySet().stream().anyMatch(Term::isAggregate);
        Scan shaped = aggregated
                ? scan.aggregate(aggregates())
                : scan.select(positions.keySet().stream().map(Term::name).toList());
        List<SortColumn> sortColumns = new ArrayList<>();
        order.forEach((term, descending) -> {
            if (aggregated) {
                requireAggregate(term);
            }
            sortColumns.add(new SortColumn(nameInScan(term), descending));
        });
        return sortColumns.isEmpty() ? shaped : shaped.orderBy(sortColumns);
    }

    /** Returns the columns to print. A repeated heading gets a suffix, as JSON readers keep one value per key. */
    List<OutputColumn> outputColumns() {
        Set<String> written = new HashSet<>();
        items.forEach(item -> written.add(fold(item.heading())));
        Set<String> used = new HashSet<>();
        List<OutputColumn> columns = new ArrayList<>();
        for (Item item : items) {
            String heading = item.heading();
            if (!used.add(fold(heading))) {
                for (int suffix = 1; !written.add(fold(heading)); suffix++) {
                    heading = item.heading() + "_" + suffix;
                }
            }
            columns.add(new OutputColumn(heading, position(item.term())));
        }
        return columns;
    }

    private void select(SelectItem<?> item) {
        if (Term.isStar(item.getExpression())) {
            if (item.getAlias() != null) {
                throw operands.sql().unsupported(item);
            }
            operands.schema().names().forEach(name -> add(new Term(null, name), name));
            return;
        }
        Term term = Term.of(item.getExpression(), operands);
        add(term, item.getAlias() == null ? term.name() : alias(item));
    }

    private String alias(SelectItem<?> item) {
        if (item.getAlias().getAliasColumns() != null) {
            throw operands.sql().unsupported(item);
        }
        return operands.sql().token(item.getAlias().getName()).content();
    }

    private void add(Term term, String heading) {
        items.add(new Item(term, heading));
        position(term);
    }

    private int position(Term term) {
        return positions.computeIfAbsent(term, unused -> positions.size());
    }

    private void orderBy(OrderByElement element) {
        if (element.getNullOrdering() != null || element.isMysqlWithRollup()) {
            throw operands.sql().unsupported("ORDER BY " + element);
        }
        Term term = orderTerm(element.getExpression());
        if (term.isAggregate()) {
            position(term);
        }
        order.putIfAbsent(term, !element.isAsc());
    }

    /** As in standard SQL, a number is a position, and a heading hides a column of the same name. */
    private Term orderTerm(Expression expression) {
        if (expression instanceof LongValue number) {
            BigInteger position = number.getBigIntegerValue();
            if (position.signum() == 0 || position.compareTo(BigInteger.valueOf(items.size())) > 0) {
                throw new StaffaException("ORDER BY " + number + " is not a position from 1 to " + items.size());
            }
            return items.get(position.intValue() - 1).term();
        }
        if (Operands.isColumn(expression)) {
            String name = operands.name(expression);
            List<Term> named = items.stream()
                    .filter(item -> fold(item.heading()).equals(fold(name)))
                    .map(Item::term)
                    .distinct()
                    .toList();
            if (named.size() > 1) {
                throw new StaffaException("ORDER BY " + name + " fits several selected columns. Use a position");
            }
            if (named.size() == 1) {
                return named.get(0);
            }
        }
        return Term.of(expression, operands);
    }

    private List<Aggregate> aggregates() {
        List<Aggregate> aggregates = new ArrayList<>();
        for (Term term : positions.keySet()) {
            requireAggregate(term);
            aggregates.add(term.aggregate().as(nameInScan(term)));
        }
        return aggregates;
    }

    private String nameInScan(Term term) {
        return term.isAggregate() ? term.name() + " #" + (position(term) + 1) : term.name();
    }

    private static void requireAggregate(Term term) {
        if (!term.isAggregate()) {
            throw Unsupported.sql("The column \"" + term.name() + "\" beside an aggregate");
        }
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
