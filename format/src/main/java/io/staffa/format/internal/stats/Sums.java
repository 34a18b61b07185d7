package io.staffa.format.internal.stats;

import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.stream.SegmentWriter;
import io.staffa.format.internal.stream.Segments;
import java.math.BigInteger;

/**
 * A list of sums of long-backed numbers, two words each. Integers and decimals add up as high * 2^64 + low, both
 * signed, so they never wrap. Floats add up in a double, beside a second that gathers the rounding errors.
 */
public final class Sums {
    private final TypeKind kind;
    private final LongVector highs;
    private final LongVector lows;

    public Sums(DataType type) {
        this(type, new LongVector(DataType.BIGINT), new LongVector(DataType.BIGINT));
    }

    public Sums(DataType type, LongVector highs, LongVector lows) {
        this.kind = type.kind();
        this.highs = highs;
        this.lows = lows;
    }

    /** Returns whether a column of this type has sums. */
    public static boolean covers(DataType type) {
        return type.kind().isNumeric() && type.isLongBacked();
    }

    public static Sums read(ByteReader in, DataType type, int count, LongDecoder decoder) {
        return new Sums(
                type, Segments.readInlineLongs(in, count, decoder), Segments.readInlineLongs(in, count, decoder));
    }

    public void writeTo(ByteWriter out) {
        SegmentWriter.writeInline(highs, out);
        SegmentWriter.writeInline(lows, out);
    }

    /** Adds sums of zero until there are {@code count}. */
    public void growTo(int count) {
        highs.grow(Math.max(0, count - highs.size()));
        lows.grow(highs.size() - lows.size());
    }

    /** Adds every value of a vector to one sum. */
    public void addAll(int sum, LongVector values) {
        if (kind.isFloating()) {
            for (int row = 0; row < values.size(); row++) {
                if (!values.isNull(row)) {
                    addFloating(sum, values.doubleAt(row));
                }
            }
            return;
        }
        // The slot of a NULL holds 0.
        long[] slots = values.values();
        long wrapped = 0;
        long upperHalves = 0;
        for (int row = 0; row < values.size(); row++) {
            wrapped += slots[row];
            upperHalves += slots[row] >> Integer.SIZE;
        }
        addHalves(sum, wrapped, upperHalves);
    }

    /** Adds some integers, given their sum as it wraps in a long, and the sum of their upper 32 bits. */
    public void addHalves(int sum, long wrapped, long upperHalves) {
        long upper = upperHalves << Integer.SIZE;
        addInteger(sum, (upperHalves >> Integer.SIZE) - (upper >> 63), upper);
        addInteger(sum, 0, wrapped - upper);
    }

    /** Adds each integer of a vector to the sum at the same position of {@code sums}. */
    public void addEach(int[] sums, LongVector values) {
        long[] slots = values.values();
        long[] words = lows.values();
        for (int row = 0, count = values.size(); row < count; row++) {
            long before = words[sums[row]];
            long after = before + slots[row];
            words[sums[row]] = after;
            if (((before ^ after) & (slots[row] ^ after)) < 0) {
                highs.values()[sums[row]] += Long.signum(slots[row]);
            }
        }
    }

    /** Adds another list's sum of integers to one of these, or with a sign of -1 takes it away. */
    public void add(int sum, Sums other, int otherSum, int sign) {
        long low = other.lows.longAt(otherSum);
        // The least long is its own negative, and so lacks 2^64.
        addInteger(sum, sign * other.highs.longAt(otherSum) + (sign < 0 && low == Long.MIN_VALUE ? 1 : 0), sign * low);
    }

    /** Returns each sum's first word: an integer's upper one, or the bits of a double. */
    public LongVector highs() {
        return highs;
    }

    /** Returns each sum's second word: an integer's lower one, or the bits of a double's rounding errors. */
    public LongVector lows() {
        return lows;
    }

    public boolean isSame(int sum, Sums other, int otherSum) {
        return kind.isFloating()
                ? Double.compare(floating(sum), other.floating(otherSum)) == 0
                : unscaled(sum).equals(other.unscaled(otherSum));
    }

    public double floating(int sum) {
        double total = Double.longBitsToDouble(highs.longAt(sum));
        double corrected = total + Double.longBitsToDouble(lows.longAt(sum));
        return Double.isNaN(corrected) ? total : corrected;
    }

    public BigInteger unscaled(int sum) {
        return BigInteger.valueOf(highs.longAt(sum)).shiftLeft(Long.SIZE).add(BigInteger.valueOf(lows.longAt(sum)));
    }

    private void addInteger(int sum, long high, long low) {
        long before = lows.longAt(sum);
        long after = before + low;
        lows.values()[sum] = after;
        highs.values()[sum] += high + (((before ^ after) & (low ^ after)) < 0 ? Long.signum(low) : 0);
    }

    private void addFloating(int sum, double value) {
        double before = Double.longBitsToDouble(highs.longAt(sum));
        double after = before + value;

        double taken = after - before;
        double lost = (before - (after - taken)) + (value - taken);
        highs.values()[sum] = Double.doubleToLongBits(after);
        lows.values()[sum] = Double.doubleToLongBits(Double.longBitsToDouble(lows.longAt(sum)) + lost);
    }
}
