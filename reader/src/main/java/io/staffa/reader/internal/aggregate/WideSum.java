package io.staffa.reader.internal.aggregate;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.ByteBuffer;

/** An exact sum of any doubles, as one long binary fraction. */
final class WideSum {
    static final int BYTES = 640;

    private static final int FRACTION_BITS = 52;
    private static final int DIGIT_BITS = 32;
    private static final long DIGIT_MASK = (1L << DIGIT_BITS) - 1;
    private static final int DIGITS = 66;

    /** So many additions cannot overflow a digit. */
    private static final int MOST_BETWEEN_CARRIES = 1 << 30;

    private static final BigDecimal UNIT = new BigDecimal(Double.MIN_VALUE);

    /** In units of the least double, without carries. */
    private final long[] digits = new long[DIGITS];

    private BigInteger carried = BigInteger.ZERO;
    private int additions;

    /** The sum of the infinities and NaNs. */
    private double beyond;

    void add(double value) {
        if (!Double.isFinite(value)) {
            beyond += value;
            return;
        }
        long bits = Double.doubleToRawLongBits(value);
        int exponent = (int) (bits << 1 >>> (FRACTION_BITS + 1));
        long fraction = (bits & ((1L << FRACTION_BITS) - 1)) | (exponent == 0 ? 0 : 1L << FRACTION_BITS);
        int position = Math.max(0, exponent - 1);
        int shift = position % DIGIT_BITS;
        int digit = position / DIGIT_BITS;
        long sign = (bits >> 63) | 1;
        long upper = fraction >>> (DIGIT_BITS - shift);
        digits[digit] += sign * ((fraction << shift) & DIGIT_MASK);
        digits[digit + 1] += sign * (upper & DIGIT_MASK);
        digits[digit + 2] += sign * (upper >>> DIGIT_BITS);
        if (++additions == MOST_BETWEEN_CARRIES) {
            carry();
        }
    }

    /** Adds another sum, as its {@link #toBytes}. */
    void add(byte[] other) {
        beyond += ByteBuffer.wrap(other).getDouble();
        carried = carried.add(new BigInteger(other, Double.BYTES, other.length - Double.BYTES));
    }

    byte[] toBytes() {
        byte[] units = carry().toByteArray();
        return ByteBuffer.allocate(Double.BYTES + units.length)
                .putDouble(beyond)
                .put(units)
                .array();
    }

    /** Returns this and two more doubles, rounded once and then divided. The quotient may be finite though the sum is not. */
    double over(long divisor, double one, double other) {
        if (beyond != 0) {
            return Double.isNaN(beyond) ? Double.NaN : beyond;
        }
        BigDecimal sum =
                new BigDecimal(carry()).multiply(UNIT).add(new BigDecimal(one)).add(new BigDecimal(other));
        double rounded = sum.doubleValue();
        return Double.isFinite(rounded)
                ? rounded / (double) divisor
                : sum.divide(BigDecimal.valueOf(divisor), MathContext.DECIMAL128)
                        .doubleValue();
    }

    private BigInteger carry() {
        for (int digit = 0; digit < DIGITS; digit++) {
            if (digits[digit] != 0) {
                carried = carried.add(BigInteger.valueOf(digits[digit]).shiftLeft(digit * DIGIT_BITS));
                digits[digit] = 0;
            }
        }
        additions = 0;
        return carried;
    }
}
