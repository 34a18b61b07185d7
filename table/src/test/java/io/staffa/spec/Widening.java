package io.staffa.spec;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns a value of a table's file into one of the table's type. */
final class Widening {
    private Widening() {}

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
            case "ARRAY" ->
                ((List<?>) value)
                        .stream()
                                .map(element -> widen(element, type.parts().get("element")))
                                .toList();
            case "MAP" -> map((Map<?, ?>) value, type.parts().get("entry").parts());
            case "STRUCT" -> fields((Map<?, ?>) value, type.parts());
            default -> value;
        };
    }

    /** Matches fields by name in any letter case. One that the file lacks is NULL. */
    static Map<String, Object> fields(Map<?, ?> struct, Map<String, Type> types) {
        Map<String, Object> byName = new HashMap<>();
        struct.forEach((name, value) -> byName.put(fold((String) name), value));
        Map<String, Object> fields = new LinkedHashMap<>();
        types.forEach((name, type) -> fields.put(name, widen(byName.get(fold(name)), type)));
        return fields;
    }

    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static Map<Object, Object> map(Map<?, ?> map, Map<String, Type> entry) {
        Map<Object, Object> wide = new LinkedHashMap<>();
        map.forEach((key, value) -> wide.put(widen(key, entry.get("key")), widen(value, entry.get("value"))));
        return wide;
    }
}
