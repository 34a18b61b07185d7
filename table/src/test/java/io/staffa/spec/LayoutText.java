package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The text in a layout: a schema, or the columns of an index or a partitioner. */
final class LayoutText {
    private static final String QUOTED = "\"(?:[^\"]|\"\")*+\"";
    private static final Pattern TOKEN = Pattern.compile(QUOTED + "|[(),<>:]|[^\\p{javaWhitespace}(),<>:\"]+");
    private static final Pattern PART = Pattern.compile(QUOTED + "|[^.\"]+");

    private final List<String> tokens;
    private int position;

    private LayoutText(String text) {
        tokens = TOKEN.matcher(text).results().map(token -> token.group()).toList();
    }

    static Map<String, Type> schema(String text) {
        return new LayoutText(text).fields();
    }

    /** Returns the full names of the columns in {@code kind:a,b.c} or {@code kind(a, b.c)}. */
    static List<String> columns(String text) {
        LayoutText in = new LayoutText(text);
        in.position = 2;
        List<String> names = new ArrayList<>();
        do {
            names.add(in.name());
        } while (in.skip(","));
        return names;
    }

    /** Splits a full name that is not that of one of the schema's own columns. */
    static List<String> path(String fullName) {
        return PART.matcher(fullName)
                .results()
                .map(part -> unquote(part.group()))
                .toList();
    }

    private Map<String, Type> fields() {
        Map<String, Type> fields = new LinkedHashMap<>();
        do {
            fields.put(name(), type());
            if (skip("NOT")) {
                expect("NULL");
            }
        } while (skip(","));
        return fields;
    }

    private Type type() {
        String name = tokens.get(position++);
        if (skip("<")) {
            Type nested = switch (name) {
                case "STRUCT" -> Type.struct(fields());
                case "ARRAY" -> Type.array(type());
                default -> {
                    Type key = type();
                    expect(",");
                    yield Type.map(key, type());
                }
            };
            expect(">");
            return nested;
        }
        List<String> arguments = new ArrayList<>();
        if (skip("(")) {
            do {
                arguments.add(tokens.get(position++));
            } while (skip(","));
            expect(")");
        }
        if (name.equals("GEOMETRY")) {
            return Type.geometry();
        }
        arguments.addAll(List.of(name.startsWith("TIME") && arguments.isEmpty() ? "6" : "0", "0"));
        return new Type(name, Integer.parseInt(arguments.get(0)), Integer.parseInt(arguments.get(1)), Map.of());
    }

    private String name() {
        return unquote(tokens.get(position++));
    }

    private static String unquote(String token) {
        return token.startsWith("\"") ? token.substring(1, token.length() - 1).replace("\"\"", "\"") : token;
    }

    private boolean skip(String token) {
        boolean found = position < tokens.size() && tokens.get(position).equals(token);
        position += found ? 1 : 0;
        return found;
    }

    private void expect(String token) {
        require(skip(token), "a schema has " + token + " here");
    }
}
