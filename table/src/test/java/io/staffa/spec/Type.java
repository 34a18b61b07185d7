package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A type and the types that it is stored as: a struct's fields, or a list's element. */
record Type(String name, int precision, int scale, Map<String, Type> parts) {
    static final Type BIGINT = flat("BIGINT");
    private static final Set<String> NUMERIC =
            Set.of("TINYINT", "SMALLINT", "INT", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL");

    static Type flat(String name) {
        return new Type(name, 0, 0, Map.of());
    }

    static Type array(Type element) {
        return new Type("ARRAY", 0, 0, Map.of("element", element));
    }

    static Type map(Type key, Type value) {
        Map<String, Type> entry = new LinkedHashMap<>();
        entry.put("key", key);
        entry.put("value", value);
        return new Type("MAP", 0, 0, Map.of("entry", struct(entry)));
    }

    static Type struct(Map<String, Type> fields) {
        return new Type("STRUCT", 0, 0, fields);
    }

    static Type geometry() {
        Map<String, Type> parts = new LinkedHashMap<>();
        List.of("x", "y", "x_max", "y_max").forEach(part -> parts.put(part, flat("DOUBLE")));
        parts.put("wkb", flat("BINARY"));
        return new Type("GEOMETRY", 0, 0, parts);
    }

    /** Reads the fields of a schema or a struct. */
    static Map<String, Type> readFields(Cursor in) {
        Map<String, Type> fields = new LinkedHashMap<>();
        for (int left = in.count(); left > 0; left--) {
            require(in.varint() > 0, "field ids start at 1");
            String name = in.string();
            require(in.u8() <= 1, "nullable is 0 or 1");
            fields.put(name, read(in));
        }
        return fields;
    }

    private static Type read(Cursor in) {
        Type type = new Type(in.string(), in.u8(), in.u8(), Map.of());
        return switch (type.name) {
            case "STRUCT" -> struct(readFields(in));
            case "ARRAY" -> array(read(in));
            case "MAP" -> map(read(in), read(in));
            case "GEOMETRY" -> {
                in.string(); // The coordinate system changes no value.
                yield geometry();
            }
            default -> type;
        };
    }

    boolean is(String other) {
        return name.equals(other);
    }

    boolean isList() {
        return is("ARRAY") || is("MAP");
    }

    boolean isStruct() {
        return is("STRUCT") || is("GEOMETRY");
    }

    boolean isFloat() {
        return is("FLOAT") || is("DOUBLE");
    }

    boolean isBytes() {
        return is("STRING") || is("BINARY") || (is("DECIMAL") && precision > 18);
    }

    /** Returns the type of a column's own values. */
    Type own() {
        if (isStruct()) {
            return flat("BOOLEAN");
        }
        return isList() ? BIGINT : this;
    }

    boolean hasSums() {
        return NUMERIC.contains(own().name) && !isBytes();
    }
}
