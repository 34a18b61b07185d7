package io.staffa.format.internal.key;

import io.staffa.format.DataType;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Cut;
import io.staffa.format.internal.filter.ValueSet;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.value.StoredValues;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Inclusive bounds on the sort keys of matching rows. Each stands for every key that starts with it. */
public record KeyRange(byte[] low, byte[] high) {
    /**
     * Returns the range that a condition implies: from the leading key columns that it fixes to one value, and the
     * span that it allows the next. Returns null if it says nothing of the first.
     */
    public static @Nullable KeyRange of(Condition condition, RowOrder key, Schema schema) {
        ByteWriter low = new ByteWriter();
        ByteWriter high = new ByteWriter();
        boolean fixed = true;
        for (int i = 0; fixed && i < key.size(); i++) {
            Condition.InSet test = testOf(condition, key.columns()[i]);
            fixed = test != null && append(test, schema.field(test.column()).type(), key.descending()[i], low, high);
        }
        return low.size() + high.size() == 0 ? null : new KeyRange(KeyBytes.finish(low), KeyBytes.finish(high));
    }

    /** Returns whether any key from {@code first} to {@code last}, which may have been cut short, can be in range. */
    public boolean overlaps(byte[] first, byte[] last) {
        return compareStarts(last, low) >= 0 && compareStarts(first, high) <= 0;
    }

    /** Returns whether no key of a range of stored keys is above any of the next's. Cut keys that tie may be. */
    public boolean precedes(KeyRange next) {
        int order = Arrays.compareUnsigned(high, next.low);
        return order < 0 || (order == 0 && high.length < KeyBytes.LONGEST);
    }

    private static int compareStarts(byte[] a, byte[] b) {
        int length = Math.min(a.length, b.length);
        return Arrays.compareUnsigned(a, 0, length, b, 0, length);
    }

    private static Condition.@Nullable InSet testOf(Condition condition, int column) {
        for (Condition term : condition.conjuncts()) {
            if (term instanceof Condition.InSet test && test.column() == column) {
                return test;
            }
        }
        return null;
    }

    /** Appends one column's bounds, and returns whether they are the same. */
    private static boolean append(
            Condition.InSet test, DataType type, boolean descending, ByteWriter low, ByteWriter high) {
        ValueSet set = test.set();
        if (set.isEmpty()) {
            KeyBytes.appendNull(low);
            KeyBytes.appendNull(high);
            return true;
        }
        Cut least = set.low(0);
        Cut greatest = set.high(set.rangeCount() - 1);
        appendBound(descending ? greatest : least, descending, type, descending, low);
        if (test.nullMatches()) {
            return false;
        }
        appendBound(descending ? least : greatest, !descending, type, descending, high);
        return least.side() == 0
                && greatest.side() == 0
                && Arrays.equals(low.array(), 0, low.size(), high.array(), 0, high.size());
    }

    /** Appends the value just above a cut or, if it ends a range, one that is not below the value just under it. */
    private static void appendBound(Cut cut, boolean endsRange, DataType type, boolean descending, ByteWriter out) {
        byte[] bytes = cut.bytes();
        if (cut.side() != 0) {
            KeyBytes.appendPresentMarker(out);
        } else if (bytes != null) {
            int length = bytes.length - (endsRange && bytes[bytes.length - 1] == 0 ? 1 : 0);
            KeyBytes.append(bytes, 0, length, descending, out);
        } else {
            long value = cut.number() - (endsRange ? 1 : 0);
            KeyBytes.append(
                    type.kind(),
                    Math.max(StoredValues.min(type), Math.min(StoredValues.max(type), value)),
                    descending,
                    out);
        }
    }
}
