package io.staffa.format.internal;

import java.util.ArrayList;
import java.util.List;

/** Names of struct fields, such as {@code address.city}. A part with a dot or a quote in it is double-quoted. */
public final class FieldPaths {
    private FieldPaths() {}

    /** Returns a part as it is written in a path. */
    public static String part(String name) {
        return name.indexOf('.') < 0 && name.indexOf('"') < 0 ? name : quoted(name);
    }

    public static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Returns a path's parts, without their quotes. */
    public static List<String> split(String path) {
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        boolean inQuotes = false;
        for (int at = 0; at < path.length(); at++) {
            char next = path.charAt(at);
            if (next == '.' && !inQuotes) {
                parts.add(part.toString());
                part.setLength(0);
            } else if (next != '"') {
                part.append(next);
            } else {
                inQuotes = !inQuotes;
                if (inQuotes && at > 0 && path.charAt(at - 1) == '"') {
                    part.append(next);
                }
            }
        }
        parts.add(part.toString());
        return parts;
    }
}
