package io.staffa.tools.internal.sql;

import io.staffa.format.StaffaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word, literal or symbol of standard SQL, as it was typed. */
record Token(Kind kind, String text) {
    /** Each kind names a group of the pattern. */
    enum Kind {
        STRING,
        /** Names joined by dots, the last of which may be a star. */
        PATH,
        QUOTED,
        HEX,
        NUMBER,
        WORD,
        SYMBOL
    }

    private static final int MAX_TOKENS = 1_000_000;

    private static final String WORD_PART = "[\\p{L}\\p{M}\\p{N}_$]";
    private static final String BARE_NAME = "[\\p{L}_]" + WORD_PART + "*+";
    private static final String QUOTED_NAME = "(?:\"[^\"]*+\")++|(?:`[^`]*+`)++";
    private static final String NAME = "(?:" + BARE_NAME + "|" + QUOTED_NAME + ")";
    private static final Pattern PATH_PART = Pattern.compile(NAME + "|\\*");
    private static final Pattern NEXT = Pattern.compile("(?:[\\s\\p{Z}\\uFEFF]++|--[^\\r\\n]*+|/\\*(?s:.*?)\\*/)"
            + "|(?<STRING>(?:'[^']*+')++)"
            + "|(?<PATH>" + NAME + "(?:\\s*+\\.\\s*+(?:" + PATH_PART + "))++)"
            + "|(?<QUOTED>" + QUOTED_NAME + ")"
            + "|(?<HEX>[xX]'[^']*+')"
            + "|(?<NUMBER>(?>(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?)(?!" + WORD_PART + "))"
            + "|(?<WORD>" + BARE_NAME + ")"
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
            if (tokens.size() > MAX_TOKENS) {
                throw new StaffaException("The SQL has more than " + MAX_TOKENS + " words, values and symbols");
            }
        }
        return tokens;
    }

    /** Returns a word in capitals or a symbol, and nothing for the other kinds. */
    String keyword() {
        return kind == Kind.WORD || kind == Kind.SYMBOL ? text.toUpperCase(Locale.ROOT) : "";
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED || kind == Kind.PATH;
    }

    /** Returns whether this is a path such as {@code t.*}. */
    boolean endsInStar() {
        return kind == Kind.PATH && text.endsWith("*");
    }

    /** Returns the names of a path without their quotes, or the one name that any other token is. */
    List<String> names() {
        if (kind != Kind.PATH) {
            return List.of(content());
        }
        return PATH_PART
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .map(part -> "\"`".indexOf(part.charAt(0)) < 0 ? part : new Token(Kind.QUOTED, part).content())
                .toList();
    }

    /** Returns the text without its quotes. */
    String content() {
        return switch (kind) {
            case STRING, QUOTED -> {
                String quote = text.substring(0, 1);
                yield text.substring(1, text.length() - 1).replace(quote + quote, quote);
            }
            case HEX -> text.substring(2, text.length() - 1);
            case NUMBER, WORD, SYMBOL, PATH -> text;
        };
    }

    private static StaffaException unreadable(String rest) {
        if (rest.startsWith("'") || rest.startsWith("\"") || rest.startsWith("`") || rest.startsWith("/*")) {
            return Unsupported.because("A quote or comment is never closed: " + Unsupported.shorten(rest));
        }
        return Unsupported.because("Cannot read the SQL at " + Unsupported.shorten(rest)
                + ". Put an unusual column name in \"double quotes\"");
    }
}
