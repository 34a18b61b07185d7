package io.staffa.service.internal.commands;

import io.staffa.convert.TextValues;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.resp.Words;
import java.util.List;
import java.util.Set;

/** A condition on a column. Each of its parts is a word of its own, so no value can ever be taken for syntax. */
record Where(String column, String operator, List<String> values) {
    private static final Set<TypeKind> ONLY_NULL_OR_NOT =
            Set.of(TypeKind.ARRAY, TypeKind.MAP, TypeKind.STRUCT, TypeKind.GEOMETRY);

    static Where take(Words words) {
        String column = words.text();
        String operator = words.hasNext() ? words.keyword() : "";
        long count = switch (operator) {
            case "=", "!=", "<>", "<", "<=", ">", ">=", "LIKE" -> 1;
            case "IN" -> words.integer();
            case "ISNULL", "NOTNULL" -> 0;
            default ->
                throw Refusal.syntax(
                        "WHERE takes a column, and then = != < <= > >= or LIKE and a value,"
                                + " IN and a count of values, ISNULL or NOTNULL, each as a word of its own, as in WHERE kind = bakery");
        };
        return new Where(column, operator, words.texts(count));
    }

    Filter on(Schema table) {
        Field field = table.field(column);
        if (!values.isEmpty() && ONLY_NULL_OR_NOT.contains(field.type().kind())) {
            throw new Refusal("ERR the column " + Refusal.quote(column) + " is " + field.type()
                    + ", which WHERE can test only with ISNULL or NOTNULL");
        }
        return switch (operator) {
            case "ISNULL" -> Filter.isNull(column);
            case "NOTNULL" -> Filter.isNotNull(column);
            case "LIKE" -> Filter.like(column, values.get(0));
            case "IN" ->
                Filter.in(
                        column,
                        values.stream()
                                .map(text -> TextValues.parse(text, field))
                                .toList());
            default -> comparisonWith(TextValues.parse(values.get(0), field));
        };
    }

    private Filter comparisonWith(Object value) {
        return switch (operator) {
            case "=" -> Filter.equal(column, value);
            case "<" -> Filter.less(column, value);
            case "<=" -> Filter.lessOrEqual(column, value);
            case ">" -> Filter.greater(column, value);
            case ">=" -> Filter.greaterOrEqual(column, value);
            default -> Filter.notEqual(column, value);
        };
    }
}
