package io.staffa.tools.internal.sql;

import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.reader.Aggregate;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.statement.select.AllColumns;
import org.jspecify.annotations.Nullable;

/**
 * What can be selected or ordered by: a column, an aggregate, or a function of a shape.
 *
 * @param name the heading that it has without an alias, with its column as the file spells it
 * @param aggregate null unless it is one
 * @param function null unless it is one
 */
record Term(
        String name,
        @Nullable Aggregate aggregate,
        @Nullable ShapeFunction function) {
    static Term column(String name) {
        return new Term(name, null, null);
    }

    static Term of(Expression expression, Operands operands) {
        if (!(Operands.withoutParentheses(expression) instanceof Function call)) {
            return column(operands.column(expression).name());
        }
        SpatialCall spatial = SpatialCall.of(call, operands);
        if (spatial != null) {
            return new Term(spatial.text(), null, ShapeFunction.of(spatial));
        }
        Aggregate aggregate = aggregateOf(call, operands);
        return new Term(aggregate.name(), aggregate, null);
    }

    static boolean isStar(Expression expression) {
        return expression instanceof AllColumns && expression.toString().equals("*");
    }

    /** Returns what a scan must return for this term's value to be known. */
    Term source() {
        return function == null ? this : column(function.column());
    }

    boolean isAggregate() {
        return aggregate != null;
    }

    /** An aggregate's name spells out its function and arguments. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Term term && identity().equals(term.identity()) && isAggregate() == term.isAggregate();
    }

    @Override
    public int hashCode() {
        return identity().hashCode();
    }

    private Object identity() {
        return function == null ? name : function;
    }

    private static Aggregate aggregateOf(Function call, Operands operands) {
        String function = operands.sql().token(call.getName()).content().toLowerCase(Locale.ROOT);
        List<? extends Expression> arguments = call.getParameters();
        if (arguments == null || arguments.size() != (function.equals("quantile_disc") ? 2 : 1)) {
            throw operands.sql().unsupported(call);
        }
        boolean distinct = call.isDistinct() && function.equals("count");
        // Any other modifier, such as ORDER BY, makes the call print differently.
        if (!call.toString().equals(call.getName() + (distinct ? "(DISTINCT " : "(") + arguments + ")")) {
            throw operands.sql().unsupported(call);
        }
        Expression first = arguments.get(0);
        if (function.equals("count") && !distinct && (isStar(first) || Operands.isNumber(first))) {
            return Aggregate.count();
        }
        if (!Operands.isColumn(first)) {
            throw operands.sql().unsupported(call);
        }
        String column = operands.column(first).name();
        TypeKind kind = operands.column(first).type().kind();
        boolean onlyCounts = function.equals("count") && !distinct;
        if ((kind.isNested() && !onlyCounts)
                || (function.equals("sum") && kind == TypeKind.BOOLEAN)
                || (function.equals("avg") && (kind.hasTime() || kind == TypeKind.DATE))) {
            throw operands.sql().unsupported(call);
        }
        return switch (function) {
            case "count" -> distinct ? Aggregate.countDistinct(column) : Aggregate.count(column);
            case "sum" -> Aggregate.sum(column);
            case "min" -> Aggregate.min(column);
            case "max" -> Aggregate.max(column);
            case "avg" -> Aggregate.avg(column);
            case "quantile_disc" -> quantile(column, arguments.get(1), operands);
            default -> throw operands.sql().unsupported("The function " + call.getName());
        };
    }

    private static Aggregate quantile(String column, Expression argument, Operands operands) {
        if (!Operands.isNumber(argument)) {
            throw operands.sql().unsupported(argument + " in place of a fraction such as 0.5");
        }
        BigDecimal fraction = operands.number(argument);
        Aggregate quantile = Aggregate.quantileDisc(column, fraction.doubleValue());
        if (quantile.fraction().compareTo(fraction) != 0) {
            throw new StaffaException("The fraction " + Unsupported.shorten(argument.toString())
                    + " has too many digits. Give at most 15 after the point");
        }
        return quantile;
    }
}
