package io.staffa.format.internal.filter;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A place in the order of a column's stored values: just below a long or a byte string, or beyond all of them.
 *
 * @param side -1 below every value, 1 above every value, and otherwise 0
 */
public record Cut(int side, long number, byte @Nullable [] bytes) implements Comparable<Cut> {
    static final Cut BOTTOM = new Cut(-1, 0, null);
    static final Cut TOP = new Cut(1, 0, null);

    static Cut below(long value) {
        return value == Long.MIN_VALUE ? BOTTOM : new Cut(0, value, null);
    }

    static Cut above(long value) {
        return value == Long.MAX_VALUE ? TOP : new Cut(0, value + 1, null);
    }

    static Cut below(byte[] value) {
        return value.length == 0 ? BOTTOM : new Cut(0, 0, value);
    }

    static Cut above(byte[] value) {
        return below(Arrays.copyOf(value, value.length + 1));
    }

    /** Returns the cut just below a row's value, which is not NULL. */
    public static Cut below(ColumnVector values, int row) {
        return values instanceof BytesVector text
                ? new Cut(0, 0, text.bytesAt(row))
                : new Cut(0, ((LongVector) values).longAt(row), null);
    }

    /** Returns the cut above every byte string that starts with a prefix. */
    static Cut abovePrefix(byte[] prefix) {
        int length = prefix.length;
        while (length > 0 && prefix[length - 1] == -1) {
            length--;
        }
        if (length == 0) {
            return TOP;
        }
        byte[] next = Arrays.copyOf(prefix, length);
        next[length - 1]++;
        return below(next);
    }

    /** Returns whether a row's value, which is not NULL, lies above this cut between values. */
    public boolean isAtOrBelow(ColumnVector values, int row) {
        if (bytes == null) {
            return number <= ((LongVector) values).longAt(row);
        }
        BytesVector text = (BytesVector) values;
        int start = text.starts()[row];
        return Arrays.compareUnsigned(bytes, 0, bytes.length, text.data(), start, start + text.lengths()[row]) <= 0;
    }

    @Override
    public int compareTo(Cut other) {
        if (side != 0 || other.side != 0) {
            return Integer.compare(side, other.side);
        }
        return bytes == null ? Long.compare(number, other.number) : Arrays.compareUnsigned(bytes, other.bytes);
    }
}
