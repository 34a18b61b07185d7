package io.staffa.format.internal.encoding;

import java.util.Arrays;

/**
 * Filter loops. A mask has an int per row, whose sign bit is set once the row is rejected. That form has no
 * branches, and the JIT vectorises the loops over ints.
 */
public final class Masks {
    public static final int REJECTED = -1;

    private Masks() {}

    /** Rejects values outside an inclusive range. All are from 0 to 2^31 - 1, so no difference overflows. */
    public static void rejectOutside(int[] values, int count, int low, int high, int[] mask) {
        for (int i = 0; i < count; i++) {
            mask[i] |= (values[i] - low) | (high - values[i]);
        }
    }

    /** Rejects values outside an inclusive range, which is not empty. */
    public static void rejectOutside(long[] values, int count, long low, long high, int[] mask) {
        long span = high - low;
        for (int i = 0; i < count; i++) {
            long offset = values[i] - low;
            // The borrow out of span - offset, taken as unsigned.
            mask[i] |= (int) (((~span & offset) | (~(span ^ offset) & (span - offset))) >> 63);
        }
    }

    public static void rejectAll(int count, int[] mask) {
        Arrays.fill(mask, 0, count, REJECTED);
    }

    /** Writes the positions that are not rejected to {@code rows}, and returns how many they are. */
    public static int survivors(int[] mask, int count, int[] rows) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = i;
            kept += ~mask[i] >>> 31;
        }
        return kept;
    }

    /** Moves the entries of {@code rows} that are not rejected to its start, and returns how many they are. */
    public static int keep(int[] mask, int count, int[] rows) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = rows[i];
            kept += ~mask[i] >>> 31;
        }
        return kept;
    }

    public static int countSurvivors(int[] mask, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            kept += ~mask[i] >>> 31;
        }
        return kept;
    }
}
