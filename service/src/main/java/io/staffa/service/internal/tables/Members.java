package io.staffa.service.internal.tables;

import io.staffa.convert.TextValues;
import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.service.internal.resp.Reply;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The text by which clients know a row: its key's one value, or several parted by colons, in which a backslash goes before each
 * colon and backslash. Batches that it is given start with the key's columns.
 */
public record Members(List<Field> key) {
    private static final Pattern SPECIAL = Pattern.compile("[:\\\\]");

    public List<String> columns() {
        return key.stream().map(Field::name).toList();
    }

    /** Returns a filter that the member's row meets, as may those of other spellings, or null if no row can be the member. */
    public @Nullable Filter filterOf(String member) {
        List<String> parts = key.size() == 1 ? List.of(member) : split(member);
        if (parts.size() != key.size()) {
            return null;
        }
        Filter[] terms = new Filter[parts.size()];
        try {
            Arrays.setAll(terms, i -> Filter.equal(key.get(i).name(), TextValues.parse(parts.get(i), key.get(i))));
        } catch (StaffaException notOfItsType) {
            return null;
        }
        return terms.length == 1 ? terms[0] : Filter.and(terms);
    }

    public void write(Batch rows, int row, Reply reply) {
        if (key.size() == 1 && !rows.column(0).isNull(row)) {
            reply.value(rows.column(0), row);
        } else {
            reply.text(textOf(rows, row));
        }
    }

    /** A NULL, which no primary key has, is the empty text. */
    public String textOf(Batch rows, int row) {
        if (key.size() == 1) {
            return partOf(rows, 0, row);
        }
        return IntStream.range(0, key.size())
                .mapToObj(column -> SPECIAL.matcher(partOf(rows, column, row)).replaceAll("\\\\$0"))
                .collect(Collectors.joining(":"));
    }

    /** Orders two rows by their keys' values. */
    public int compare(Batch rows, int one, int other) {
        int order = 0;
        for (int column = 0; order == 0 && column < key.size(); column++) {
            ColumnVector values = rows.column(column);
            order = values.isNull(one) || values.isNull(other)
                    ? Boolean.compare(values.isNull(one), values.isNull(other))
                    : values.compare(one, values, other);
        }
        return order;
    }

    private static String partOf(Batch rows, int column, int row) {
        Object value = rows.column(column).value(row);
        return value == null ? "" : TextValues.of(value);
    }

    private static List<String> split(String member) {
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        for (int at = 0; at < member.length(); at++) {
            char next = member.charAt(at);
            if (next == ':') {
                parts.add(part.toString());
                part.setLength(0);
            } else {
                part.append(next == '\\' && at + 1 < member.length() ? member.charAt(++at) : next);
            }
        }
        parts.add(part.toString());
        return parts;
    }
}
