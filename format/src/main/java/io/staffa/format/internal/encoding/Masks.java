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

    /**
     * Sets bit i of {@code bits} where row i is not rejected, clears the others, and returns how many are set. The mask
     * has room for a whole number of words.
     */
    public static int toBits(int[] mask, int count, long[] bits) {
        int words = (count + Long.SIZE - 1) / Long.SIZE;
        Arrays.fill(mask, count, words * Long.SIZE, REJECTED);
        int kept = 0;
        for (int word = 0; word < words; word++) {
            int at = word * Long.SIZE;
            long rejected = signs(mask, at)
                    | (signs(mask, at + 16) << 16)
                    | (signs(mask, at + 32) << 32)
                    | (signs(mask, at + 48) << 48);
            bits[word] = ~rejected;
            kept += Long.bitCount(~rejected);
        }
        Arrays.fill(bits, words, bits.length, 0);
        return kept;
    }

    /** Gathers 16 sign bits, as a tree so that no step waits for the one before. */
    private static long signs(int[] mask, int at) {
        int signs = (fourSigns(mask, at + 12) << 12)
                | (fourSigns(mask, at + 8) << 8)
                | (fourSigns(mask, at + 4) << 4)
                | fourSigns(mask, at);
        return signs;
    }

    private static int fourSigns(int[] mask, int at) {
        return (mask[at + 3] >>> 31 << 3) | (mask[at + 2] >>> 31 << 2) | (mask[at + 1] >>> 31 << 1) | (mask[at] >>> 31);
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
