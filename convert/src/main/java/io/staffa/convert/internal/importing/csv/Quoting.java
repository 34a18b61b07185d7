package io.staffa.convert.internal.importing.csv;

/**
 * How a cell is enclosed.
 *
 * @param quote the character around a cell, or -1 if quotes are data
 * @param escape what stands before a quote, or before itself, in such a cell
 */
public record Quoting(int quote, int escape) {
    public static final Quoting NONE = new Quoting(-1, -1);
    static final Quoting RFC_4180 = new Quoting('"', '"');

    /** Returns whether a quote inside quotes is written twice. */
    boolean doubles() {
        return escape == quote;
    }

    /** Returns the quoting that Spark writes with this quote. */
    Quoting withBackslash() {
        return new Quoting(quote, '\\');
    }
}
