package io.staffa.tools.internal.output;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Counts, sizes and shares in words, the same in every locale. */
public final class Figures {
    private static final String[] UNITS = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};

    private Figures() {}

    /** Returns text such as {@code 1 row} or {@code 12 rows}. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Returns text such as {@code 12 bytes} or {@code 3.4 MiB}. */
    public static String size(long bytes) {
        int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
        return power == 0 ? count(bytes, "byte") : ratio(bytes, 1L << (10 * power)) + " " + UNITS[power - 1];
    }

    /** Returns text such as {@code 12.5%}. */
    public static String share(long part, long whole) {
        return ratio(100 * part, Math.max(1, whole)) + "%";
    }

    private static BigDecimal ratio(long dividend, long divisor) {
        return BigDecimal.valueOf(dividend).divide(BigDecimal.valueOf(divisor), 1, RoundingMode.HALF_UP);
    }
}
