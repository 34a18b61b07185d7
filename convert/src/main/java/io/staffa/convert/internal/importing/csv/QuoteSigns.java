package io.staffa.convert.internal.importing.csv;

/** What a pass over a file met that bears on how it is quoted. A line is the first such, or 0 if there is none. */
final class QuoteSigns {
    /** Where a cell is in quotes. */
    long quotedLine;
    /** Where a cell in quotes holds a line end. */
    long spanningLine;
    /** Where a cell in quotes holds a backslash that could escape what follows it. */
    long escapeLine;
    /** Whether such a backslash stands before a quote. */
    boolean hasBackslashQuote;
    /** Whether a cell in quotes holds a backslash that escapes nothing. */
    boolean hasLoneBackslash;
    /** Whether a cell without quotes holds one, which a program that quotes does not write. */
    boolean hasStrayQuote;
}
