package io.staffa.format.internal.stats;

import io.staffa.format.BytesVector;
import io.staffa.format.internal.bytes.Bytes;
import java.util.Arrays;

/** Shortens the bounds of long byte strings, so that they still enclose every value. */
final class ShortBounds {
    private static final int PAST_SHARED_PREFIX = 8;
    private static final int LONGEST = 256;

    private ShortBounds() {}

    /** Appends the two bounds and returns the flags of those that were shortened. */
    static int append(BytesVector text, int minRow, int maxRow, int keep, BytesVector mins, BytesVector maxes) {
        byte[] data = text.data();
        int minStart = text.starts()[minRow];
        int maxStart = text.starts()[maxRow];
        int minLength = text.lengths()[minRow];
        int maxLength = text.lengths()[maxRow];
        int shared = Bytes.commonPrefix(data, minStart, minLength, data, maxStart, maxLength);
        int limit = Math.min(LONGEST, Math.max(keep, shared + PAST_SHARED_PREFIX));
        mins.appendBytes(data, minStart, Math.min(minLength, limit));

        // The upper bound is a prefix with one added to its last byte, which must not be 0xFF.
        int upper = limit;
        while (upper < maxLength && data[maxStart + upper - 1] == -1) {
            upper++;
        }
        if (upper > LONGEST) {
            int before = limit;
            while (before > 0 && data[maxStart + before - 1] == -1) {
                before--;
            }
            upper = before > 0 ? before : upper;
        }
        byte[] bound = Arrays.copyOfRange(data, maxStart, maxStart + Math.min(maxLength, upper));
        if (upper < maxLength) {
            bound[upper - 1]++;
        }
        maxes.appendBytes(bound, 0, bound.length);
        return (limit < minLength ? Statistics.MIN_SHORTENED : 0) | (upper < maxLength ? Statistics.MAX_SHORTENED : 0);
    }
}
