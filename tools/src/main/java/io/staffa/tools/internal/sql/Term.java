package io.staffa.tools.internal.sql;

import io.staffa.reader.Aggregate;
import java.util.Locale;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.statement.select.AllColumns;
import org.jspecify.annotations.Nullable;

/**
 * What can be selected or ordered by: a column, or an aggregate.
 *
 * @param function the aggregate's function, or null for a plain column
 * @param column the column as the file spells it, or null for {@code count(*)}
 */
record Term(Aggregate.@Nullable Function function, @Nullable String column) {
    static Term of(Expression expression, Operands operands) {
        if (!(Operands.withoutParentheses(expression) instanceof Function call)) {
            return new Term(null, operands.column(expression).name());
        }
        if (call.getParameters() == null || call.getParameters().size() != 1) {
            throw operands.sql().unsupported(call);
        }
        Expression argument = call.getParameters().get(0);
        // Any modifier, such as DISTINCT or ORDER BY, makes the call print differently.
        if (!call.toString().equals(call.getName() + "(" + argument + ")")) {
            throw operands.sql().unsupported(call);
        }
        Aggregate.Function function =
                switch (operands.sql().token(call.getName()).content().toLowerCase(Locale.ROOT)) {
                    case "count" -> Aggregate.Function.COUNT;
                    case "sum" -> Aggregate.Function.SUM;
                    case "min" -> Aggregate.Function.MIN;
                    case "max" -> Aggregate.Function.MAX;
                    case "avg" -> Aggregate.Function.AVG;
                    default -> throw operands.sql().unsupported("The function " + call.getName());
                };
        if (function == Aggregate.Function.COUNT && (isStar(argument) || Operands.isNumber(argument))) {
            return new Term(function, null);
        }
        if (!Operands.isColumn(argument)) {
            throw operands.sql().unsupported(call);
        }
        return new Term(function, operands.column(argument).name());
    }

    static boolean isStar(Expression expression) {
        return expression instanceof AllColumns && expression.toString().equals("*");
    }

    boolean isAggregate() {
        return function != null;
    }

    /** Returns the heading that the term has without an alias. */
    String name() {
        return function == null && column != null ? column : aggregate().name();
    }

    Aggregate aggregate() {
        if (function == null) {
            throw new IllegalStateException(column + " is not an aggregate");
        }
        if (column == null) {
            return Aggregate.count();
        }
        return switch (function) {
            case COUNT -> Aggregate.count(column);
            case SUM -> Aggregate.sum(column);
            case MIN -> Aggregate.min(column);
            case MAX -> Aggregate.max(column);
            case AVG -> Aggregate.avg(column);
        };
    }
}
