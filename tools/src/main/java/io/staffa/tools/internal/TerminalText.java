package io.staffa.tools.internal;

import java.util.HexFormat;
import org.jline.utils.WCWidth;

/** Makes text from files and arguments safe to show on a terminal, and measures it. */
public final class TerminalText {
    private TerminalText() {}

    /** Writes out the characters that would move the cursor, start an escape sequence or reorder the line. */
    public static String escape(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            switch (character) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (isControl(character)) {
                        shown.append("\\u").append(HexFormat.of().toHexDigits(character));
                    } else {
                        shown.append(character);
                    }
                }
            }
        }
        return shown.toString();
    }

    /** Returns how many terminal cells escaped text takes. */
    public static int width(String text) {
        int cells = 0;
        for (int i = 0; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            cells += codePoint < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
            i += Character.charCount(codePoint);
        }
        return cells;
    }

    private static boolean isControl(char character) {
        // U+2028 to U+202E and U+2066 to U+2069 break lines or change their direction.
        return Character.isISOControl(character)
                || (character >= 0x2028 && character <= 0x202e)
                || (character >= 0x2066 && character <= 0x2069);
    }
}
