package io.staffa.convert;

import io.staffa.convert.internal.printing.TextLiterals;
import io.staffa.convert.internal.printing.ValueText;
import io.staffa.format.Field;

/** Values as the text that exports and the commands give for them, and back. */
public final class TextValues {
    private TextValues() {}

    /** Returns a value's text, which loses nothing and depends on no locale or time zone. A list or a map is JSON. */
    public static String of(Object value) {
        return ValueText.of(value);
    }

    /**
     * Reads such text as a {@link io.staffa.format.Filter}'s literal for a column. It is not rounded to the column's precision.
     *
     * @throws io.staffa.format.StaffaException if it is no value of that kind, or the column is nested
     */
    public static Object parse(String text, Field column) {
        return TextLiterals.parse(text, column);
    }
}
