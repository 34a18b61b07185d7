package io.staffa.convert.internal.importing.text;

/** The marks that numbers are written with. */
public enum NumberStyle {
    /** 1234.5 */
    PLAIN('.'),
    /** 1,234.5 */
    POINT('.'),
    /** 1.234,5 */
    COMMA(',');

    final char decimalMark;

    NumberStyle(char decimalMark) {
        this.decimalMark = decimalMark;
    }

    /** A plain space is not one, as telephone numbers are grouped with it. */
    boolean isThousandsMark(char c) {
        return this != PLAIN
                && (c == (this == POINT ? ',' : '.') || c == '\u00a0' || c == '\u202f' || c == '\'' || c == '’');
    }
}
