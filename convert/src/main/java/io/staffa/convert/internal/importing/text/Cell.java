package io.staffa.convert.internal.importing.text;

/** One value's characters, as a view of a reader's buffer. Reused from value to value. */
public final class Cell implements CharSequence {
    char[] chars = {};
    int start;
    int end;
    boolean quoted;

    /** Returns a cell of text that was not in quotes. */
    public static Cell of(String text) {
        return new Cell().viewBare(text.toCharArray(), 0, text.length());
    }

    /** Shows text that was not in quotes, without the spaces around it. */
    public Cell viewBare(char[] buffer, int from, int to) {
        viewQuoted(buffer, from, to);
        quoted = false;
        if (from < to && (mayBeSpace(buffer[from]) || mayBeSpace(buffer[to - 1]))) {
            trim();
        }
        return this;
    }

    /** Shows text that was in quotes, exactly. */
    public Cell viewQuoted(char[] buffer, int from, int to) {
        // Storing a reference costs the collector's barrier, and the buffer seldom changes.
        if (chars != buffer) {
            chars = buffer;
        }
        start = from;
        end = to;
        quoted = true;
        return this;
    }

    /** Makes this NULL. */
    public void clear() {
        end = start;
        quoted = false;
    }

    public boolean isNull() {
        return start == end && !quoted;
    }

    /** Returns whether this is the word, which is given in lower-case ASCII letters, in any letter case. */
    public boolean is(String word) {
        return length() == word.length() && has(word, start);
    }

    boolean has(String word, int at) {
        boolean matching = end - at >= word.length();
        for (int i = 0; matching && i < word.length(); i++) {
            matching = (chars[at + i] | ' ') == word.charAt(i);
        }
        return matching;
    }

    boolean contains(char wanted) {
        int at = start;
        while (at < end && chars[at] != wanted) {
            at++;
        }
        return at < end;
    }

    void trim() {
        while (start < end && isSpace(chars[start])) {
            start++;
        }
        while (start < end && isSpace(chars[end - 1])) {
            end--;
        }
    }

    static boolean isSpace(char c) {
        return c == ' ' || c == '\t' || c == '\u00a0' || c == '\u202f';
    }

    /** Rules out printable ASCII with one test. */
    private static boolean mayBeSpace(char c) {
        return (char) (c - '!') > '~' - '!';
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    @Override
    public int length() {
        return end - start;
    }

    @Override
    public char charAt(int index) {
        return chars[start + index];
    }

    @Override
    public CharSequence subSequence(int from, int to) {
        return new String(chars, start + from, to - from);
    }

    @Override
    public String toString() {
        return new String(chars, start, length());
    }
}
