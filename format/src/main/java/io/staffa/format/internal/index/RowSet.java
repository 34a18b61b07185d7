package io.staffa.format.internal.index;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A set of row numbers, as a bitmap whose empty pages take no room. */
public final class RowSet {
    private static final int PAGE_SHIFT = 10;
    private static final int WORDS = 1 << (PAGE_SHIFT - 6);

    private final int pageCount;

    /** The pages from {@link #origin} on. A lookup finds one row in a large file, so there is room for all only from the second. */
    private long[] @Nullable [] pages = new long[1][];

    private int origin;

    /** No page outside these has rows. */
    private int firstPage = Integer.MAX_VALUE;

    private int lastPage = -1;

    /** Creates an empty set of rows below {@code rows}. */
    public RowSet(long rows) {
        pageCount = Math.toIntExact((rows >>> PAGE_SHIFT) + 1);
    }

    public void add(long row) {
        int page = (int) (row >>> PAGE_SHIFT);
        long[] words = page(page);
        if (words == null) {
            words = addPage(Objects.checkIndex(page, pageCount));
        }
        words[(int) (row >>> 6) & (WORDS - 1)] |= 1L << row;
    }

    /** Keeps only the rows that are also in a set of the same bound. */
    public void retain(RowSet other) {
        for (int page = 0; page < pages.length; page++) {
            long[] words = pages[page];
            long[] others = other.page(origin + page);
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
            long[] words = page((int) page);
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
        return page(zone) != null;
    }

    /** Writes the positions of a zone's rows within it, and returns how many they are. */
    public int rowsOf(int zone, int[] positions) {
        long[] words = page(zone);
        int count = 0;
        for (int word = 0; words != null && word < WORDS; word++) {
            for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                positions[count++] = (word << 6) + Long.numberOfTrailingZeros(bits);
            }
        }
        return count;
    }

    private long @Nullable [] page(int number) {
        int at = number - origin;
        return at >= 0 && at < pages.length ? pages[at] : null;
    }

    private long[] addPage(int number) {
        if (lastPage < 0) {
            origin = number;
        } else if (pages.length < pageCount && number != origin) {
            long[] only = pages[0];
            pages = new long[pageCount][];
            pages[origin] = only;
            origin = 0;
        }
        long[] words = new long[WORDS];
        pages[number - origin] = words;
        firstPage = Math.min(firstPage, number);
        lastPage = Math.max(lastPage, number);
        return words;
    }
}
