package io.staffa.tools.internal.sql;

import io.staffa.format.StaffaException;
import java.util.PrimitiveIterator;

/** Rewrites SQL's LIKE patterns for {@code Filter.like}, whose escape character is always a backslash. */
public final class LikePatterns {
    private LikePatterns() {}

    /** Translates a pattern. An empty {@code escape} means that there is none, as is SQL's default. */
    public static String translate(String pattern, String escape) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw new StaffaException("ESCAPE takes one character, not '" + Unsupported.shorten(escape) + "'");
        }
        int escapeCharacter = escape.isEmpty() ? -1 : escape.codePointAt(0);
        StringBuilder translated = new StringBuilder();
        for (PrimitiveIterator.OfInt rest = pattern.codePoints().iterator(); rest.hasNext(); ) {
            int character = rest.nextInt();
            if (character == escapeCharacter) {
                if (!rest.hasNext()) {
                    throw new StaffaException("The LIKE pattern '" + Unsupported.shorten(pattern)
                            + "' ends with its escape character. Double it to match it");
                }
                translated.append('\\').appendCodePoint(rest.nextInt());
            } else {
                translated.append(character == '\\' ? "\\" : "").appendCodePoint(character);
            }
        }
        return translated.toString();
    }
}
