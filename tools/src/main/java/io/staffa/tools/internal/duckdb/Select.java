package io.staffa.tools.internal.duckdb;

import static io.staffa.tools.internal.sql.Headings.fold;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.staffa.format.StaffaException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement that is known to be one SELECT which only reads, and the places where it names a path. */
final class Select {
    /** A WITH clause can hold a COPY or an INSERT. */
    private static final Set<String> READING_NODES =
            Set.of("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE");

    /** Of the others, some write files or change settings, and some run SQL that is given as text. */
    private static final Pattern READING_FUNCTIONS = Pattern.compile(
            "range|generate_series|repeat|repeat_row|unnest|json_each"
                    + "|json_tree|glob|sniff_csv|pg_timezone_names|parquet_\\w+|read_(parquet|(csv|json|ndjson)(_auto)?|text|blob)");

    private static final Pattern PATH =
            Pattern.compile("(?:'[^']*+')++|(?:\"[^\"]*+\")++|[\\w$[^\\p{ASCII}]]++(?!['&])");
    private static final Map<String, Integer> ARGUMENTS_BEFORE_SRID =
            Map.of("st_point", 2, "st_makeenvelope", 4, "st_geomfromtext", 1);
    private static final String REMEDY = ". A query is one SELECT, which writes nothing. To keep its rows, give -o";

    /**
     * A path in a FROM clause.
     *
     * @param start where it stands in the text, with its quotes, up to {@code end}
     */
    record Reference(String path, boolean hasAlias, int start, int end) {}

    private final String text;
    private final byte[] utf8;
    private final SortedMap<Integer, Reference> references = new TreeMap<>();
    private boolean hasShapeFunctions;
    private int srid;

    Select(String text, Database database) throws SQLException {
        this.text = text;
        this.utf8 = text.getBytes(UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw new StaffaException("The SQL holds the character NUL. Write it as chr(0)");
        }
        JsonNode parsed = database.json("json_serialize_sql(?::VARCHAR, skip_null := true, skip_empty := true)", text);
        if (parsed.path("error").asBoolean()) {
            throw new StaffaException(
                    parsed.path("error_type").asText().equals("not implemented")
                            ? "A query is one SELECT, which writes nothing. -o keeps its rows, and --explain shows its work. A PIVOT must list its values, as in ON month IN (1, 2)"
                            : "Cannot read the SQL: "
                                    + Database.messageOf(
                                            parsed.path("error_message").asText()));
        }
        if (parsed.path("statements").size() != 1) {
            throw new StaffaException("The SQL has " + parsed.path("statements").size() + " statements" + REMEDY);
        }
        visit(parsed.path("statements"), Set.of());
    }

    /** Returns them in the order of the text. */
    List<Reference> references() {
        return List.copyOf(references.values());
    }

    boolean hasShapeFunctions() {
        return hasShapeFunctions;
    }

    /** Returns the SRID of the shapes that it spells out, or 0. */
    int srid() {
        return srid;
    }

    /** Returns the text with another name in each reference. One without an alias gets its file's name, less any ending. */
    String renamed(Function<Reference, String> names) {
        StringBuilder sql = new StringBuilder();
        int copied = 0;
        for (Reference reference : references.values()) {
            sql.append(text, copied, reference.start).append(' ').append(Database.name(names.apply(reference)));
            if (!reference.hasAlias) {
                String alias = reference.path.replaceAll("/+$|.*/(?=[^/])", "").replaceFirst("(?<=.)\\..*", "");
                sql.append(" AS ").append(Database.name(alias.isEmpty() ? "t" : alias));
            }
            sql.append(' ');
            copied = reference.end;
        }
        return sql.append(text, copied, text.length()).toString();
    }

    /** Takes the names, in lower case, that WITH clauses have given so far. */
    private void visit(JsonNode node, Set<String> outerNames) {
        String type = node.path("type").asText();
        Set<String> names = outerNames;
        if (node.has("cte_map")) {
            if (!READING_NODES.contains(type)) {
                throw new StaffaException("A WITH clause holds a statement other than a SELECT" + REMEDY);
            }
            names = new HashSet<>(outerNames);
            for (JsonNode named : node.path("cte_map").path("map")) {
                visit(named, names);
                names.add(fold(named.path("key").asText()));
            }
            if (type.equals("RECURSIVE_CTE_NODE")) {
                names.add(fold(node.path("cte_name").asText()));
            }
        } else if (type.equals("BASE_TABLE")) {
            boolean isNamed = names.contains(fold(node.path("table_name").asText()));
            if (!isNamed
                    || !Set.of("", "recurring")
                            .contains(node.path("schema_name").asText())) {
                addReference(node);
            }
        } else if (type.equals("TABLE_FUNCTION")) {
            String function = fold(node.path("function").path("function_name").asText());
            if (!READING_FUNCTIONS.matcher(function).matches()) {
                throw new StaffaException("The table function " + function + " is not supported" + REMEDY);
            }
        } else if (type.equals("FUNCTION")) {
            noteCall(fold(node.path("function_name").asText()), node.path("arguments"));
        }
        JsonNode visited = node.get("cte_map");
        for (JsonNode child : node) {
            if (visited == null || !visited.equals(child)) {
                visit(child, names);
            }
        }
    }

    private void noteCall(String function, JsonNode arguments) {
        hasShapeFunctions |= function.startsWith("st_");
        JsonNode last = arguments.path(ARGUMENTS_BEFORE_SRID.getOrDefault(function, -1));
        if (!last.isMissingNode()) {
            String digits = last.path("expression").path("literal").path("text").asText();
            if (!digits.matches("[0-9]{1,9}") || (srid != 0 && srid != Integer.parseInt(digits))) {
                throw new StaffaException(
                        "Every SRID in this query must be the same plain number. Leave the others out");
            }
            srid = Integer.parseInt(digits);
        }
    }

    private void addReference(JsonNode table) {
        String path = table.path("table_name").asText();
        if (table.has("at_clause")) {
            throw new StaffaException("AT is not supported. Give --version or --at");
        }
        if (table.has("schema_name")) {
            throw new StaffaException("Put a path in 'single quotes', unlike "
                    + table.path("schema_name").asText() + "." + path);
        }
        JsonNode place = table.path("query_location");
        // DuckDB counts bytes.
        int start = place.canConvertToInt() ? new String(utf8, 0, place.asInt(), UTF_8).length() : text.length();
        Matcher token = PATH.matcher(text).region(start, text.length());
        if (!token.lookingAt() || !unquoted(token.group()).equals(path)) {
            throw new StaffaException("Name a path in 'single quotes' right after FROM or JOIN, as in FROM "
                    + Database.literal(path) + ". DESCRIBE and SUMMARIZE need that FROM too");
        }
        references.put(start, new Reference(path, table.has("alias"), start, token.end()));
    }

    private static String unquoted(String token) {
        String quote = token.substring(0, 1);
        return "'\"".contains(quote) ? token.substring(1, token.length() - 1).replace(quote + quote, quote) : token;
    }
}
