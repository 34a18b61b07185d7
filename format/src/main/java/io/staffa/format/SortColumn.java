package io.staffa.format;

import io.staffa.format.internal.DeclarationParser;
import java.util.List;

/** One column of an ordering. NULL sorts last in both directions. */
public record SortColumn(String name, boolean descending) {
    /** Returns the column, smallest value first. */
    public static SortColumn ascending(String name) {
        return new SortColumn(name, false);
    }

    /** Returns the column, greatest value first. */
    public static SortColumn descending(String name) {
        return new SortColumn(name, true);
    }

    /** Reads an ordering such as {@code origin, "flight date" DESC}, most significant column first. */
    public static List<SortColumn> parseList(String text) {
        DeclarationParser parser = new DeclarationParser(text, "sort order");
        return parser.list(parser::sortColumn);
    }

    @Override
    public String toString() {
        return DeclarationParser.quote(name) + (descending ? " DESC" : "");
    }
}
