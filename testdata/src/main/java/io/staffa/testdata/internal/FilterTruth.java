package io.staffa.testdata.internal;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.testdata.Values;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates a filter on one row, under three-valued logic. */
public final class FilterTruth {
    /** In this order, AND is the least of its terms, OR the greatest, and NOT the mirror image. */
    private static final int FALSE = -1;

    private static final int UNKNOWN = 0;
    private static final int TRUE = 1;

    private final Schema schema;

    public FilterTruth(Schema schema) {
        this.schema = schema;
    }

    public boolean isTrue(Filter filter, List<@Nullable Object> row) {
        return truth(filter, row) == TRUE;
    }

    private int truth(Filter filter, List<@Nullable Object> row) {
        if (filter instanceof Filter.Comparison comparison) {
            return compareToLiteral(row, comparison.column(), comparison.operator(), comparison.literal());
        }
        if (filter instanceof Filter.ColumnComparison columns) {
            Object left = value(row, columns.left());
            Object right = value(row, columns.right());
            return compare(beside(left, right), columns.operator(), beside(right, left));
        }
        if (filter instanceof Filter.In in) {
            int truth = FALSE;
            for (Object literal : in.literals()) {
                truth = Math.max(truth, compareToLiteral(row, in.column(), Filter.Operator.EQUAL, literal));
            }
            return truth;
        }
        if (filter instanceof Filter.Like like) {
            return value(row, like.column()) instanceof String text ? of(matches(text, like.pattern())) : UNKNOWN;
        }
        if (filter instanceof Filter.And and) {
            return and.terms().stream().mapToInt(term -> truth(term, row)).reduce(TRUE, Math::min);
        }
        if (filter instanceof Filter.Or or) {
            return or.terms().stream().mapToInt(term -> truth(term, row)).reduce(FALSE, Math::max);
        }
        return -truth(((Filter.Not) filter).term(), row);
    }

    private @Nullable Object value(List<@Nullable Object> row, String column) {
        return ColumnPath.valueIn(row, schema, column);
    }

    private int compareToLiteral(
            List<@Nullable Object> row, String column, Filter.Operator operator, @Nullable Object literal) {
        TypeKind kind = schema.field(column).type().kind();
        return compare(
                value(row, column), operator, literal instanceof Number number ? meaning(kind, number) : literal);
    }

    /** A decimal beside a float is that type's nearest float. */
    private static @Nullable Object beside(@Nullable Object value, @Nullable Object other) {
        if (value instanceof BigDecimal number && other != null && Values.isFloat(other)) {
            return meaning(other instanceof Float ? TypeKind.FLOAT : TypeKind.DOUBLE, number);
        }
        return value;
    }

    private static Number meaning(TypeKind kind, Number literal) {
        if (kind.isFloating()) {
            Number nearest = kind == TypeKind.FLOAT ? (Number) literal.floatValue() : (Number) literal.doubleValue();
            return Double.isInfinite(nearest.doubleValue()) ? literal : nearest;
        }
        // Whoever types 0.1 against a decimal column means one tenth.
        boolean hasFraction = Math.abs(literal.doubleValue() % 1) > 0;
        return Values.isFloat(literal) && hasFraction ? new BigDecimal(literal.toString()) : literal;
    }

    private static int compare(@Nullable Object left, Filter.Operator operator, @Nullable Object right) {
        if (left == null || right == null) {
            return operator == Filter.Operator.NOT_DISTINCT ? of(left == null && right == null) : UNKNOWN;
        }
        int order = Values.compare(left, right);
        return of(
                switch (operator) {
                    case EQUAL, NOT_DISTINCT -> order == 0;
                    case NOT_EQUAL -> order != 0;
                    case LESS -> order < 0;
                    case LESS_OR_EQUAL -> order <= 0;
                    case GREATER -> order > 0;
                    case GREATER_OR_EQUAL -> order >= 0;
                });
    }

    private static boolean matches(String text, String pattern) {
        int[] characters = text.codePoints().toArray();
        int[] symbols = pattern.codePoints().toArray();
        // Whether the pattern so far matches the text's first i characters.
        boolean[] matched = new boolean[characters.length + 1];
        matched[0] = true;
        int at = 0;
        while (at < symbols.length) {
            int symbol = symbols[at++];
            int literal = symbol == '\\' ? symbols[at++] : symbol;
            boolean[] next = new boolean[matched.length];
            for (int i = 0; i < next.length; i++) {
                next[i] = symbol == '%'
                        ? matched[i] || (i > 0 && next[i - 1])
                        : i > 0 && matched[i - 1] && (symbol == '_' || characters[i - 1] == literal);
            }
            matched = next;
        }
        return matched[characters.length];
    }

    private static int of(boolean truth) {
        return truth ? TRUE : FALSE;
    }
}
