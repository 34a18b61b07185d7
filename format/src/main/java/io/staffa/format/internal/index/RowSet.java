package io.staffa.format.internal.index;

import org.jspecify.annotations.Nullable;

/** A set of row numbers, as a bitmap whose empty pages take no room. */
public final class RowSet {
    private static final int PAGE_SHIFT = 10;
    private static final int WORDS = 1 << (PAGE_SHIFT - 6);

    private final long[] @Nullable [] pages;

    /** No page outside these has rows. A lookup finds one row in a large file, and then slices each blocklet. */
    private int firstPage = Integer.MAX_VALUE;

    private int lastPage = -1;

    /** Creates an empty set of rows below {@code rows}. */
    public RowSet(long rows) {
        pages = new long[Math.toIntExact((rows >>> PAGE_SHIFT) + 1)][];
    }

    public void add(long row) {
        int page = (int) (row >>> PAGE_SHIFT);
        long[] words = pages[page];
        if (words == null) {
            words = new long[WORDS];
            pages[page] = words;
            firstPage = Math.min(firstPage, page);
            lastPage = Math.max(lastPage, page);
        }
        words[(int) (row >>> 6) & (WORDS - 1)] |= 1L << row;
    }

    /** Keeps only the rows that are also in a set of the same bound. */
    public void retain(RowSet other) {
        for (int page = 0; page < pages.length; page++) {
            long[] words = pages[page];
            long[] others = other.pages[page];
            long any = 0;
            for (int word = 0; words != null && others != null && word < WORDS; word++) {
                words[word] &= others[word];
                any |= words[word];
            }
            pages[page] = any == 0 ? null : words;
        }
    }

    public long count() {
        long count = 0;
        for (long[] words : pages) {
            for (int word = 0; words != null && word < WORDS; word++) {
                count += Long.bitCount(words[word]);
            }
        }
        return count;
    }

    /** Returns the rows from {@code first}, numbered from 0, or null if there are none. */
    public @Nullable RowSet slice(long first, int rows) {
        RowSet slice = null;
        long end = first + rows;
        for (long page = Math.max(firstPage, first >>> PAGE_SHIFT);
                page <= lastPage && page << PAGE_SHIFT < end;
                page++) {
            long[] words = pages[(int) page];
            for (int word = 0; words != null && word < WORDS; word++) {
                for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                    long row = (page << PAGE_SHIFT) + ((long) word << 6) + Long.numberOfTrailingZeros(bits);
                    if (row >= first && row < end) {
                        slice = slice == null ? new RowSet(rows) : slice;
                        slice.add(row - first);
                    }
                }
            }
        }
        return slice;
    }

    /** Returns whether a zone has any row, in a set of one blocklet's rows. */
    public boolean hasZone(int zone) {
        return pages[zone] != null;
    }

    /** Writes the positions of a zone's rows within it, and returns how many they are. */
    public int rowsOf(int zone, int[] positions) {
        long[] words = pages[zone];
        int count = 0;
        for (int word = 0; words != null && word < WORDS; word++) {
            for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                positions[count++] = (word << 6) + Long.numberOfTrailingZeros(bits);
            }
        }
        return count;
    }
}
