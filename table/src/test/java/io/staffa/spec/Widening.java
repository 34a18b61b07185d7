package io.staffa.spec;

import static io.staffa.spec.Layout.child;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns the rows of a table's file into those of the table's columns and types. */
record Widening(Layout file, Layout table) {
    /** Widens a value of a flat type. */
    static Object widen(Object value, Type type) {
        if (value == null) {
            return null;
        }
        return switch (type.name()) {
            case "SMALLINT" -> ((Number) value).shortValue();
            case "INT" -> ((Number) value).intValue();
            case "BIGINT" -> ((Number) value).longValue();
            case "DOUBLE" -> ((Number) value).doubleValue();
            case "DECIMAL" -> new BigDecimal(value.toString()).setScale(type.scale());
            default -> value;
        };
    }

    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** Takes a row by the file's names. */
    List<Object> row(Map<String, Object> row) {
        return new ArrayList<>(fields(row, table.row(), List.of()).values());
    }

    private Object value(Object value, Type type, List<String> path) {
        if (value == null) {
            return null;
        }
        return switch (type.name()) {
            case "ARRAY" ->
                ((List<?>) value)
                        .stream()
                                .map(element -> part(element, type, path, "element"))
                                .toList();
            case "MAP" -> map((Map<?, ?>) value, type.parts().get("entry"), child(path, "entry"));
            case "STRUCT" -> fields((Map<?, ?>) value, type, path);
            default -> widen(value, type);
        };
    }

    private Map<String, Object> fields(Map<?, ?> struct, Type type, List<String> path) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (String name : type.parts().keySet()) {
            List<String> source = table.sourceIn(file, child(path, name));
            fields.put(name, source == null ? null : part(struct.get(Layout.last(source)), type, path, name));
        }
        return fields;
    }

    private Map<Object, Object> map(Map<?, ?> map, Type entry, List<String> path) {
        Map<Object, Object> wide = new LinkedHashMap<>();
        map.forEach((key, value) -> wide.put(part(key, entry, path, "key"), part(value, entry, path, "value")));
        return wide;
    }

    private Object part(Object value, Type within, List<String> path, String name) {
        return value(value, within.parts().get(name), child(path, name));
    }
}
