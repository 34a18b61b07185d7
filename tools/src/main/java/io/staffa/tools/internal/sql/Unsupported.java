package io.staffa.tools.internal.sql;

import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.format.StaffaException;
import java.util.List;

/** SQL that Staffa has no translation of. A query that meets this goes to DuckDB, and a filter option fails. */
public final class Unsupported extends StaffaException {
    private static final long serialVersionUID = 1L;

    private static final String REMEDY =
            ". A filter compares columns with values or each other, joined by AND, OR and NOT. For more SQL, use staffa query";

    private static final int SHOWN_CHARACTERS = 80;

    private final transient List<String> names;

    private Unsupported(String message, List<String> names) {
        super(message);
        this.names = names;
    }

    /** Returns DuckDB's refusal of the same query, unless that is about the same mistake, which this tells in Staffa's terms. */
    public StaffaException or(StaffaException refusal) {
        String message = Headings.fold(String.valueOf(refusal.getMessage()));
        return names.stream().anyMatch(name -> message.contains('"' + Headings.fold(name) + '"')) ? this : refusal;
    }

    public static Unsupported sql(String what) {
        return because(shorten(what) + " is not supported");
    }

    static Unsupported because(String reason) {
        return new Unsupported(reason + REMEDY, List.of());
    }

    /** For what fuller SQL may yet make sense of, such as an unknown column that is an alias, or {@code current_date}. */
    static Unsupported likelyMistake(String message, List<String> names) {
        return new Unsupported(message, names);
    }

    static String shorten(String text) {
        return Messages.shorten(text, SHOWN_CHARACTERS);
    }
}
