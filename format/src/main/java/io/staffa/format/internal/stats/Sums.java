package io.staffa.format.internal.stats;

import static java.util.Objects.requireNonNull;

import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.stream.SegmentWriter;
import io.staffa.format.internal.stream.Segments;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A list of sums of long-backed numbers, two words each. Integers and decimals add up as high * 2^64 + low, both
 * signed, so they never wrap. Floats add up in a double, beside a second that gathers the rounding errors.
 */
public final class Sums {
    private final TypeKind kind;
    private final LongVector highs;
    private final LongVector lows;

    /** By sum, what did not fit a double. Null where sums overflow to infinity, as those in a file do. */
    private @Nullable Map<Integer, BigDecimal> excess;

    public Sums(DataType type) {
        this(type, new LongVector(DataType.BIGINT), new LongVector(DataType.BIGINT));
    }

    private Sums(DataType type, LongVector highs, LongVector lows) {
        this.kind = type.kind();
        this.highs = highs;
        this.lows = lows;
    }

    /** Returns sums that stay exact past the range of a double, and so cannot be written. */
    public static Sums unbounded(DataType type) {
        Sums sums = new Sums(type);
        sums.excess = new HashMap<>();
        return sums;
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
        while (highs.size() < count) {
            highs.appendLong(0);
            lows.appendLong(0);
        }
    }

    /** Adds every value of a vector to one sum. */
    public void addAll(int sum, LongVector values) {
        if (kind.isFloating()) {
            for (int row = 0; row < values.size(); row++) {
                if (!values.isNull(row)) {
                    addFloating(sum, values.doubleAt(row), 0);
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

    /** Adds each value of a vector to the sum at the same position of {@code sums}. */
    public void addEach(int[] sums, LongVector values) {
        if (kind.isFloating()) {
            for (int row = 0; row < values.size(); row++) {
                if (!values.isNull(row)) {
                    addFloating(sums[row], values.doubleAt(row), 0);
                }
            }
            return;
        }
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

    /** Adds another list's sum to one of these. */
    public void add(int sum, Sums other, int otherSum) {
        long high = other.highs.longAt(otherSum);
        long low = other.lows.longAt(otherSum);
        if (kind.isFloating()) {
            addFloating(sum, Double.longBitsToDouble(high), Double.longBitsToDouble(low));
            BigDecimal more = other.excessOf(otherSum);
            if (more != null) {
                requireNonNull(excess).merge(sum, more, BigDecimal::add);
            }
        } else {
            addInteger(sum, high, low);
        }
    }

    public boolean isSame(int sum, Sums other, int otherSum) {
        return kind.isFloating()
                ? Double.compare(floating(sum), other.floating(otherSum)) == 0
                : unscaled(sum).equals(other.unscaled(otherSum));
    }

    public double floating(int sum) {
        return floatingOver(sum, 1);
    }

    /** Returns a sum of floats divided by a count, which may be finite though the sum is not. */
    public double floatingOver(int sum, long count) {
        double held = held(sum);
        BigDecimal more = excessOf(sum);
        return more == null || !Double.isFinite(held)
                ? held / (double) count
                : more.add(new BigDecimal(held))
                        .divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
                        .doubleValue();
    }

    private @Nullable BigDecimal excessOf(int sum) {
        return excess == null || excess.isEmpty() ? null : excess.get(sum);
    }

    private double held(int sum) {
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

    private void addFloating(int sum, double value, double error) {
        double before = Double.longBitsToDouble(highs.longAt(sum));
        double after = before + value;
        if (Math.abs(after) > Double.MAX_VALUE && setAside(sum, before, value)) {
            highs.values()[sum] = 0;
            addFloating(sum, 0, error);
            return;
        }
        double taken = after - before;
        double lost = (before - (after - taken)) + (value - taken);
        highs.values()[sum] = Double.doubleToLongBits(after);
        lows.values()[sum] = Double.doubleToLongBits(Double.longBitsToDouble(lows.longAt(sum)) + lost + error);
    }

    /** Keeps two numbers whose sum overflows, and returns whether it did. */
    private boolean setAside(int sum, double one, double other) {
        if (excess == null || !Double.isFinite(one) || !Double.isFinite(other)) {
            return false;
        }
        excess.merge(sum, new BigDecimal(one).add(new BigDecimal(other)), BigDecimal::add);
        return true;
    }
}
