package io.staffa.tools.internal.sql;

import io.staffa.convert.internal.printing.TextLiterals;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import org.jspecify.annotations.Nullable;

/** Reads the leaves of a statement: columns and struct fields of one schema, and literals. */
record Operands(MaskedSql sql, Schema schema, @Nullable String tableAlias) {

    static Expression withoutParentheses(Expression expression) {
        Expression inner = expression;
        while (inner instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
            inner = list.get(0);
        }
        return inner;
    }

    static boolean isColumn(Expression expression) {
        return withoutParentheses(expression) instanceof Column;
    }

    static boolean isNumber(Expression expression) {
        Expression inner = withoutParentheses(expression);
        return inner instanceof LongValue
                || inner instanceof DoubleValue
                || (inner instanceof SignedExpression signed && isNumber(signed.getExpression()));
    }

    /** Returns the column or struct field that a token names. A dot in quotes is part of one name. */
    static Field field(Token name, Schema schema) {
        int position = name.endsInStar() ? -1 : schema.find(name.names());
        if (position >= 0) {
            return schema.field(position);
        }
        String text = name.content();
        // Fails with the list of columns, unless the same text means something else with other quotes.
        try {
            schema.positionOf(text);
        } catch (StaffaException e) {
            throw Unsupported.likelyMistake(String.valueOf(e.getMessage()), name.names());
        }
        throw Unsupported.likelyMistake(
                name.kind() == Token.Kind.PATH
                        ? "There is no struct field " + text + ". Put a column's whole name in \"double quotes\""
                        : "There is no column \"" + text + "\". Write a struct field with the dot outside the quotes",
                name.names());
    }

    /** Returns whether an expression is {@code *}, alone or after the table's alias. */
    boolean isAllColumns(Expression expression) {
        if (!(expression instanceof Column)) {
            return Term.isStar(expression);
        }
        Token name = name(expression);
        return name.endsInStar() && name.names().size() == 2 && startsWithAlias(name);
    }

    /** Returns the name or path that an expression is, whether or not a column has it. */
    Token name(Expression expression) {
        if (!isColumn(expression)) {
            throw sql.unsupported(expression);
        }
        return sql.token(withoutParentheses(expression).toString());
    }

    Field column(Expression expression) {
        Token name = name(expression);
        List<String> path = name.names();
        // The table's alias hides a struct of the same name, as far as the table has such columns.
        int position = startsWithAlias(name) && !name.endsInStar() ? schema.find(path.subList(1, path.size())) : -1;
        return position >= 0 ? schema.field(position) : field(name, schema);
    }

    private boolean startsWithAlias(Token name) {
        return name.kind() == Token.Kind.PATH && name.names().get(0).equalsIgnoreCase(tableAlias);
    }

    String string(Expression expression) {
        if (!(withoutParentheses(expression) instanceof StringValue value)
                || sql.token(value.toString()).kind() != Token.Kind.STRING) {
            throw sql.unsupported(expression + " in place of a 'string'");
        }
        return sql.token(value.toString()).content();
    }

    BigDecimal number(Expression expression) {
        Expression inner = withoutParentheses(expression);
        if (inner instanceof SignedExpression signed) {
            BigDecimal magnitude = number(signed.getExpression());
            return signed.getSign() == '-' ? magnitude.negate() : magnitude;
        }
        return (BigDecimal) TextLiterals.parse(inner.toString(), TypeKind.DECIMAL);
    }

    /** Returns the value of a literal that is compared with a column. A plain string takes the column's type. */
    @Nullable
    Object literal(Expression expression, Field column) {
        Expression inner = withoutParentheses(expression);
        if (inner instanceof NullValue) {
            return null;
        }
        if (inner instanceof BooleanValue truth) {
            return truth.getValue();
        }
        if (isNumber(inner)) {
            return number(inner);
        }
        if (inner instanceof StringValue text) {
            return coerce(sql.token(text.toString()), column);
        }
        if (inner instanceof DateTimeLiteralExpression typed) {
            return typed(typed.getType().name(), sql.token(typed.getValue()).content(), typed);
        }
        if (inner instanceof CastExpression cast) {
            return typed(sql.restore(cast.getColDataType()), string(cast.getLeftExpression()), cast);
        }
        throw sql.unsupported(expression + " in place of a literal");
    }

    private static Object coerce(Token text, Field column) {
        if (text.kind() == Token.Kind.HEX) {
            return TextLiterals.parse(text.content(), TypeKind.BINARY);
        }
        if (column.type().kind() == TypeKind.BINARY) {
            throw new StaffaException("Column \"" + column.name() + "\" is BINARY. Write bytes as in X'00ff'");
        }
        return TextLiterals.parse(text.content(), column);
    }

    /** Reads a string as a named type. Types that would round it are not among them. */
    private Object typed(String type, String text, Expression whole) {
        try {
            return parsed(type, text, whole);
        } catch (Unsupported e) {
            throw e;
        } catch (StaffaException e) {
            throw Unsupported.likelyMistake(String.valueOf(e.getMessage()), List.of(text));
        }
    }

    private Object parsed(String type, String text, Expression whole) {
        return switch (type.toUpperCase(Locale.ROOT)) {
            case "DATE" -> {
                if (!(TextLiterals.parse(text, TypeKind.DATE) instanceof LocalDate date)) {
                    throw new StaffaException(sql.restore(whole) + " has a time of day. Write it as a TIMESTAMP");
                }
                yield date;
            }
            case "TIME" -> TextLiterals.parse(text, TypeKind.TIME);
            case "TIMESTAMP", "TIMESTAMPTZ" -> TextLiterals.parse(text, TypeKind.TIMESTAMP);
            case "DOUBLE" -> ((Number) TextLiterals.parse(text, TypeKind.DOUBLE)).doubleValue();
            default -> throw sql.unsupported(whole);
        };
    }
}
