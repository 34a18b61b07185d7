package io.staffa.reader.internal.aggregate;

import io.staffa.format.internal.sort.LongInterner;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers distinct tuples of ids from 0, in the order first seen. With no columns there is always the one. */
final class Tuples {
    private static final int LARGEST_PRODUCT = 1 << 16;
    private static final int BYTES_PER_ID = 48;

    /** Each column's bound, if their product is small enough for a tuple's code to be its digits in those bases. */
    private final int @Nullable [] bases;
    /** Otherwise each column extends the code of the columns before it through one of these. */
    private final LongInterner[] extensions;

    private final int[][] ids;
    /** One more than the number of the tuple with each code, or 0. */
    private int[] numbers = new int[16];

    private int size;

    /** Creates a set of tuples whose ids lie below these bounds, where -1 is unknown. */
    Tuples(int[] bounds) {
        double product = 1;
        for (int bound : bounds) {
            product *= bound < 0 ? Double.POSITIVE_INFINITY : bound;
        }
        bases = product <= LARGEST_PRODUCT ? bounds : null;
        extensions = Stream.generate(LongInterner::new)
                .limit(bases == null ? bounds.length : 0)
                .toArray(LongInterner[]::new);
        ids = new int[bounds.length][16];
        if (bounds.length == 0) {
            numbers[0] = ++size;
        }
    }

    int size() {
        return size;
    }

    int width() {
        return ids.length;
    }

    /** Returns one column's id in each tuple. */
    int[] ids(int column) {
        return ids[column];
    }

    /** Writes the number of the tuple in each of {@code count} rows of the columns. */
    void number(int[][] columns, int count, int[] out) {
        if (ids.length == 0) {
            Arrays.fill(out, 0, count, 0);
            return;
        }
        System.arraycopy(columns[0], 0, out, 0, count);
        for (int column = 1; column < ids.length; column++) {
            extend(out, columns[column], count, column);
        }
        for (int row = 0; row < count; row++) {
            int code = out[row];
            int number = code < numbers.length ? numbers[code] : 0;
            out[row] = (number != 0 ? number : add(code, columns, row)) - 1;
        }
    }

    long sizeInBytes() {
        return (long) BYTES_PER_ID * Math.max(0, ids.length - 1) * size
                + 8L * size
                + (long) Integer.BYTES * numbers.length;
    }

    private void extend(int[] codes, int[] next, int count, int column) {
        if (bases != null) {
            int base = bases[column];
            for (int row = 0; row < count; row++) {
                codes[row] = codes[row] * base + next[row];
            }
        } else {
            for (int row = 0; row < count; row++) {
                codes[row] = extensions[column].intern(((long) codes[row] << Integer.SIZE) | next[row]);
            }
        }
    }

    private int add(int code, int[][] columns, int row) {
        if (code >= numbers.length) {
            numbers = Arrays.copyOf(numbers, Math.max(code + 1, 2 * numbers.length));
        }
        for (int column = 0; column < ids.length; column++) {
            if (size == ids[column].length) {
                ids[column] = Arrays.copyOf(ids[column], 2 * size);
            }
            ids[column][size] = columns[column][row];
        }
        numbers[code] = ++size;
        return size;
    }
}
