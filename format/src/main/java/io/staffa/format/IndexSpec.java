package io.staffa.format;

import io.staffa.format.internal.DeclarationParser;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** An index: its kind, such as {@code inverted}, and the columns it covers. */
public record IndexSpec(String kind, List<String> columns) {
    public IndexSpec {
        kind = kind.toLowerCase(Locale.ROOT);
        columns = List.copyOf(columns);
    }

    /** Reads {@code KIND:COLUMN[,COLUMN]}, as in {@code inverted:origin}. */
    public static IndexSpec parse(String text) {
        if (!text.contains(":")) {
            throw new StaffaException("Write an index as KIND:COLUMN, such as hash:email, unlike '" + text + "'");
        }
        DeclarationParser parser = new DeclarationParser(text, "index");
        String kind = parser.name();
        parser.expect(':');
        return new IndexSpec(kind, parser.list(parser::column));
    }

    @Override
    public String toString() {
        return kind + ":" + columns.stream().map(DeclarationParser::quote).collect(Collectors.joining(","));
    }
}
