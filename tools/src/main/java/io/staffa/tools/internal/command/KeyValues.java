package io.staffa.tools.internal.command;

import io.staffa.convert.internal.printing.TextLiterals;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the argument of {@code --key} under the rules of a CSV line. */
final class KeyValues {
    private static final Pattern CELL =
            Pattern.compile("\\G *+(?:(?<quoted>(?:\"[^\"]*+\")++) *+|(?!\")(?<bare>[^,]*+))(?:(?<comma>,)|\\z)");

    private KeyValues() {}

    static @Nullable Object[] parse(String text, List<SortColumn> sortKey, Schema schema) {
        if (sortKey.isEmpty()) {
            throw new StaffaException(
                    "The data has no sort key to look rows up by, and an order such as hilbert(p) is not one."
                            + " Use staffa query, or name columns in the --sort-by of staffa import or staffa alter");
        }
        List<@Nullable String> cells = split(text);
        if (cells.size() > sortKey.size()) {
            throw new StaffaException("--key has " + cells.size() + " values, but the sort key is " + sortKey
                    + ". Put a value that holds a comma in \"double quotes\"");
        }
        @Nullable Object[] values = new Object[cells.size()];
        for (int i = 0; i < values.length; i++) {
            String cell = cells.get(i);
            Field column = schema.field(sortKey.get(i).name());
            values[i] = cell == null ? null : TextLiterals.parse(cell, column);
        }
        return values;
    }

    private static List<@Nullable String> split(String text) {
        List<@Nullable String> cells = new ArrayList<>();
        Matcher cell = CELL.matcher(text);
        while (cell.find()) {
            String quoted = cell.group("quoted");
            if (quoted != null) {
                cells.add(quoted.substring(1, quoted.length() - 1).replace("\"\"", "\""));
            } else {
                String bare = cell.group("bare").strip();
                cells.add(bare.isEmpty() ? null : bare);
            }
            if (cell.group("comma") == null) {
                return cells;
            }
        }
        throw new StaffaException("A quoted value in --key must end with a quote, before a comma or the end: " + text);
    }
}
