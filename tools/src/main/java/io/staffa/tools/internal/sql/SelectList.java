package io.staffa.tools.internal.sql;

import static io.staffa.tools.internal.sql.Headings.fold;

import io.staffa.format.StaffaException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.SelectItem;

/** The select list, and what the positions and aliases in later clauses refer to. */
final class SelectList {
    private record Item(Term term, String heading) {}

    private final Operands operands;
    private final List<Item> items = new ArrayList<>();

    SelectList(Operands operands, List<SelectItem<?>> selected) {
        this.operands = operands;
        selected.forEach(this::select);
    }

    static boolean isPosition(Expression expression) {
        return Operands.withoutParentheses(expression) instanceof LongValue;
    }

    List<Term> terms() {
        return items.stream().map(Item::term).toList();
    }

    /** Returns the terms to order by, and whether each descends. As in standard SQL, a heading hides a column. */
    Map<Term, Boolean> order(List<OrderByElement> orderBy) {
        Map<Term, Boolean> order = new LinkedHashMap<>();
        for (OrderByElement element : orderBy) {
            if (element.getNullOrdering() != null || element.isMysqlWithRollup()) {
                throw operands.sql().unsupported("ORDER BY " + element);
            }
            order.putIfAbsent(flat(referredTo(element.getExpression(), "ORDER BY")), !element.isAsc());
        }
        return order;
    }

    /** As in standard SQL, a column hides a heading of the same name. */
    Term groupTerm(Expression expression) {
        boolean inFile = Operands.isColumn(expression)
                && operands.schema().find(operands.name(expression).names()) >= 0;

        return flat(inFile ? Term.of(expression, operands) : referredTo(expression, "GROUP BY"));
    }

    /** Staffa neither orders nor groups by a nested column. */
    private Term flat(Term term) {
        if (!term.isAggregate()
                && term.function() == null
                && operands.schema().field(term.name()).type().kind().isNested()) {
            throw Unsupported.sql("Comparing " + term.name());
        }
        return term;
    }

    /** Takes where each term's source lies in the scan, and whether a function of a shape is still to be worked out. */
    List<SelectedRows.Column> columns(ToIntFunction<Term> positions, boolean appliesFunctions) {
        List<String> headings =
                Headings.distinct(items.stream().map(Item::heading).toList());
        List<SelectedRows.Column> columns = new ArrayList<>();
        for (Item item : items) {
            columns.add(new SelectedRows.Column(
                    headings.get(columns.size()),
                    positions.applyAsInt(item.term()),
                    appliesFunctions ? item.term().function() : null));
        }
        return columns;
    }

    private void select(SelectItem<?> item) {
        if (operands.isAllColumns(item.getExpression())) {
            if (item.getAlias() != null) {
                throw operands.sql().unsupported(item);
            }
            operands.schema().names().forEach(name -> items.add(new Item(Term.column(name), name)));
            return;
        }
        Term term = Term.of(item.getExpression(), operands);
        items.add(new Item(term, item.getAlias() == null ? term.name() : alias(item)));
    }

    private String alias(SelectItem<?> item) {
        if (item.getAlias().getAliasColumns() != null) {
            throw operands.sql().unsupported(item);
        }
        return operands.sql().alias(item.getAlias().getName());
    }

    private Term referredTo(Expression expression, String clause) {
        if (Operands.withoutParentheses(expression) instanceof LongValue number) {
            BigInteger position = number.getBigIntegerValue();
            if (position.signum() == 0 || position.compareTo(BigInteger.valueOf(items.size())) > 0) {
                throw new StaffaException(clause + " " + number + " is not a position from 1 to " + items.size());
            }
            return items.get(position.intValue() - 1).term();
        }
        if (Operands.isColumn(expression) && operands.name(expression).kind() != Token.Kind.PATH) {
            String name = operands.name(expression).content();
            List<Term> named = items.stream()
                    .filter(item -> fold(item.heading()).equals(fold(name)))
                    .map(Item::term)
                    .distinct()
                    .toList();
            if (named.size() > 1) {
                throw new StaffaException(clause + " " + name + " fits several selected columns. Use a position");
            }
            if (named.size() == 1) {
                return named.get(0);
            }
        }
        return Term.of(expression, operands);
    }
}
