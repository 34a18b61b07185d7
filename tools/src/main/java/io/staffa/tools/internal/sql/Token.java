package io.staffa.tools.internal.sql;

import io.staffa.format.StaffaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word, literal or symbol of standard SQL, as it was typed. */
record Token(Kind kind, String text) {
    /** Each kind names a group of the pattern. */
    enum Kind {
        STRING,
        QUOTED,
        HEX,
        NUMBER,
        WORD,
        SYMBOL
    }

    private static final String WORD_PART = "[\\p{L}\\p{M}\\p{N}_$]";
    private static final Pattern NEXT = Pattern.compile("(?:[\\s\\p{Z}\\uFEFF]++|--[^\\r\\n]*+|/\\*(?s:.*?)\\*/)"
            + "|(?<STRING>(?:'[^']*+')++)"
            + "|(?<QUOTED>(?:\"[^\"]*+\")++|(?:`[^`]*+`)++)"
            + "|(?<HEX>[xX]'[^']*+')"
            + "|(?<NUMBER>(?>(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?)(?!" + WORD_PART + "))"
            + "|(?<WORD>[\\p{L}_]" + WORD_PART + "*+)"
            + "|(?<SYMBOL><>|!=|<=|>=|::|[=<>(),*;+-])");

    static List<Token> split(String sql) {
        List<Token> tokens = new ArrayList<>();
        Matcher next = NEXT.matcher(sql);
        for (int at = 0; at < sql.length(); at = next.end()) {
            if (!next.region(at, sql.length()).lookingAt()) {
                throw unreadable(sql.substring(at));
            }
            for (Kind kind : Kind.values()) {
                if (next.start(kind.name()) >= 0) {
                    tokens.add(new Token(kind, next.group()));
                }
            }
        }
        return tokens;
    }

    /** Returns a word in capitals or a symbol, and nothing for the other kinds. */
    String keyword() {
        return kind == Kind.WORD || kind == Kind.SYMBOL ? text.toUpperCase(Locale.ROOT) : "";
    }

    /** Returns the text without its quotes. */
    String content() {
        return switch (kind) {
            case STRING, QUOTED -> {
                String quote = text.substring(0, 1);
                yield text.substring(1, text.length() - 1).replace(quote + quote, quote);
            }
            case HEX -> text.substring(2, text.length() - 1);
            case NUMBER, WORD, SYMBOL -> text;
        };
    }

    private static StaffaException unreadable(String rest) {
        if (rest.startsWith("'") || rest.startsWith("\"") || rest.startsWith("`") || rest.startsWith("/*")) {
            return new StaffaException("A quote or comment is never closed: " + Unsupported.shorten(rest));
        }
        return new StaffaException("Cannot read the SQL at " + Unsupported.shorten(rest)
                + ". Put a path in 'single quotes', and an unusual column name in \"double quotes\". "
                + Unsupported.REMEDY);
    }
}
