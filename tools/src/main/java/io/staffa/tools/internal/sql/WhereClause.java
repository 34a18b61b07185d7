package io.staffa.tools.internal.sql;

import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Filter.Operator;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import org.jspecify.annotations.Nullable;

/** Translates a WHERE clause to a filter. */
record WhereClause(Operands operands) {
    Filter translate(Expression condition) {
        Expression inner = Operands.withoutParentheses(condition);
        if (inner instanceof AndExpression and) {
            return new Filter.And(terms(and));
        }
        if (inner instanceof OrExpression or) {
            return new Filter.Or(terms(or));
        }
        if (inner instanceof NotExpression not) {
            return Filter.not(translate(not.getExpression()));
        }
        if (inner instanceof BooleanValue truth) {
            return constant(truth.getValue());
        }
        if (inner instanceof NullValue) {
            // Filters have no constant for unknown, but any column compared with NULL is.
            return Filter.equal(operands.schema().field(0).name(), null);
        }
        return Operands.isColumn(inner) ? Filter.equal(booleanColumn(inner), true) : predicate(inner);
    }

    private Filter predicate(Expression predicate) {
        SpatialConditions spatial = spatial(predicate);
        if (spatial != null) {
            return spatial.predicate();
        }
        if (predicate instanceof ComparisonOperator comparison) {
            return compare(comparison.getLeftExpression(), operator(comparison), comparison.getRightExpression());
        }
        if (predicate instanceof IsDistinctExpression test) {
            Filter same = compare(test.getLeftExpression(), Operator.NOT_DISTINCT, test.getRightExpression());
            return negateIf(!test.isNot(), same);
        }
        if (predicate instanceof Between between) {
            Expression value = between.getLeftExpression();
            Filter low = compare(value, Operator.GREATER_OR_EQUAL, between.getBetweenExpressionStart());
            Filter high = compare(value, Operator.LESS_OR_EQUAL, between.getBetweenExpressionEnd());
            return negateIf(between.isNot(), Filter.and(low, high));
        }
        if (predicate instanceof IsNullExpression test) {
            String column = operands.column(test.getLeftExpression()).name();
            return negateIf(test.isNot(), Filter.isNull(column));
        }
        if (predicate instanceof IsBooleanExpression test) {
            String column = booleanColumn(test.getLeftExpression());
            return negateIf(test.isNot(), Filter.notDistinctFrom(column, test.isTrue()));
        }
        if (predicate instanceof InExpression in
                && in.getRightExpression() instanceof ParenthesedExpressionList<?> list
                && !list.isEmpty()) {
            return negateIf(in.isNot(), in(in.getLeftExpression(), list));
        }
        if (predicate instanceof LikeExpression like) {
            return negateIf(like.isNot(), like(like));
        }
        throw operands.sql().unsupported("The condition " + predicate);
    }

    private List<Filter> terms(BinaryExpression chain) {
        List<Filter> terms = new ArrayList<>();
        for (Expression link : links(chain)) {
            terms.add(translate(link));
        }
        return terms;
    }

    /** Flattens a chain of one connective without recursion, as a long chain is a deep tree. */
    private static List<Expression> links(BinaryExpression chain) {
        List<Expression> terms = new ArrayList<>();
        Deque<Expression> pending = new ArrayDeque<>();
        pending.push(chain);
        while (!pending.isEmpty()) {
            Expression next = Operands.withoutParentheses(pending.pop());
            if (chain.getClass().isInstance(next) && next instanceof BinaryExpression link) {
                pending.push(link.getRightExpression());
                pending.push(link.getLeftExpression());
            } else {
                terms.add(next);
            }
        }
        return terms;
    }

    /** In some dialects, what has double quotes here is a string. */
    private String comparedColumn(Expression right) {
        boolean quoted = operands.name(right).kind() == Token.Kind.QUOTED;
        try {
            return operands.column(right).name();
        } catch (StaffaException e) {
            throw quoted
                    ? Unsupported.likelyMistake(
                            e.getMessage() + ". A string takes 'single quotes'",
                            operands.name(right).names())
                    : e;
        }
    }

    private Filter compare(Expression left, Operator operator, Expression right) {
        SpatialConditions spatial = spatial(left);
        if (spatial != null) {
            return spatial.compare(operator, right);
        }
        if (Operands.isColumn(left)) {
            Field column = operands.column(left);
            if (!Operands.isColumn(right)) {
                return new Filter.Comparison(column.name(), operator, operands.literal(right, column));
            }

            return new Filter.ColumnComparison(column.name(), operator, comparedColumn(right));
        }
        if (Operands.isColumn(right) || spatial(right) != null) {
            return compare(right, operator.mirrored(), left);
        }
        // Programs that build SQL start their conditions with 1 = 1.
        if (operator == Operator.EQUAL && Operands.isNumber(left) && Operands.isNumber(right)) {
            return constant(operands.number(left).compareTo(operands.number(right)) == 0);
        }
        throw operands.sql().unsupported("Comparing " + left + ", which is not a column,");
    }

    private Filter in(Expression value, List<? extends Expression> list) {
        SpatialConditions spatial = spatial(value);
        if (spatial != null) {
            return spatial.in(list);
        }
        Field column = operands.column(value);
        List<@Nullable Object> literals = new ArrayList<>();
        for (Expression item : list) {
            literals.add(operands.literal(item, column));
        }
        return Filter.in(column.name(), literals);
    }

    private Filter like(LikeExpression like) {
        String escape = like.getEscape() == null ? "" : operands.string(like.getEscape());
        String pattern = LikePatterns.translate(operands.string(like.getRightExpression()), escape);
        SpatialConditions spatial = spatial(like.getLeftExpression());
        return spatial == null
                ? Filter.like(operands.column(like.getLeftExpression()).name(), pattern)
                : spatial.like(pattern);
    }

    private @Nullable SpatialConditions spatial(Expression expression) {
        SpatialCall call = SpatialCall.of(expression, operands);
        return call == null ? null : new SpatialConditions(call);
    }

    private String booleanColumn(Expression expression) {
        Field column = operands.column(expression);
        if (column.type().kind() != TypeKind.BOOLEAN) {
            throw new StaffaException("Column \"" + column.name() + "\" is " + column.type()
                    + ", so it is not true or false. Compare it with a value");
        }
        return column.name();
    }

    private Operator operator(ComparisonOperator comparison) {
        return switch (comparison.getStringExpression()) {
            case "=" -> Operator.EQUAL;
            case "<>", "!=" -> Operator.NOT_EQUAL;
            case "<" -> Operator.LESS;
            case "<=" -> Operator.LESS_OR_EQUAL;
            case ">" -> Operator.GREATER;
            case ">=" -> Operator.GREATER_OR_EQUAL;
            default -> throw operands.sql().unsupported(comparison);
        };
    }

    private static Filter constant(boolean truth) {
        return truth ? Filter.all() : Filter.or();
    }

    private static Filter negateIf(boolean negated, Filter filter) {
        return negated ? Filter.not(filter) : filter;
    }
}
