package io.staffa.reader.internal.filter;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.bytes.Hashing;
import io.staffa.format.internal.encoding.Masks;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Points;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A test of byte strings that have no dictionary. For a long IN or NOT IN list it keeps a bit for each listed value's
 * hash, so that few of the values that are not listed are searched for.
 */
final class TextTest {
    private static final int FEWEST_WORTH_HASHING = 16;
    private static final int BITS_PER_VALUE = 32;
    /** A search reads only as much of a value as tells it apart, and a hash all of it. */
    private static final int LONGEST_WORTH_HASHING = 128;

    private final Condition.InSet condition;
    private long rowsTested;
    private boolean triedToList;
    private @Nullable BitSet hashes;
    private int hashMask;

    /** The value of an equality or inequality. */
    private byte @Nullable [] only;

    private boolean unlistedMatch;

    TextTest(Condition.InSet condition) {
        this.condition = condition;
    }

    void reject(BytesVector values, int[] mask) {
        rowsTested += values.size();
        int ranges = condition.set().rangeCount();
        if (!triedToList && (ranges <= 2 || ranges >= FEWEST_WORTH_HASHING) && rowsTested >= ranges) {
            triedToList = true;
            list(values);
        }
        if (only != null) {
            rejectByValue(only, values, mask);
            return;
        }
        for (int i = 0; i < values.size(); i++) {
            if (mask[i] >= 0 && !(values.isNull(i) ? condition.nullMatches() : matches(values, i))) {
                mask[i] = Masks.REJECTED;
            }
        }
    }

    private void rejectByValue(byte[] value, BytesVector values, int[] mask) {
        int ifSame = unlistedMatch ? Masks.REJECTED : 0;
        int ifNull = condition.nullMatches() ? 0 : Masks.REJECTED;
        int[] lengths = values.lengths();
        for (int i = 0; i < values.size(); i++) {
            boolean same = lengths[i] == value.length
                    && Bytes.equal(value, 0, values.data(), values.starts()[i], value.length);
            mask[i] |= values.isNull(i) ? ifNull : same ? ifSame : ifSame ^ Masks.REJECTED;
        }
    }

    private boolean matches(BytesVector values, int row) {
        boolean unlisted =
                hashes != null && values.lengths()[row] <= LONGEST_WORTH_HASHING && !hashes.get(bitOf(values, row));
        return unlisted ? unlistedMatch : condition.set().contains(values, row);
    }

    private void list(BytesVector values) {
        ColumnVector listed = Points.of(condition.set(), values.type());
        if (listed == null) {
            unlistedMatch = true;
            listed = Points.of(condition.set().complement(), values.type());
        }
        if (listed != null && listed.size() == 1) {
            only = ((BytesVector) listed).bytesAt(0);
        } else if (listed != null && listed.size() >= FEWEST_WORTH_HASHING - 1) {
            hashMask = Integer.highestOneBit(listed.size()) * BITS_PER_VALUE - 1;
            hashes = new BitSet();
            for (int i = 0; i < listed.size(); i++) {
                hashes.set(bitOf(listed, i));
            }
        }
    }

    private int bitOf(ColumnVector values, int row) {
        return (int) Hashing.of(values, row) & hashMask;
    }
}
