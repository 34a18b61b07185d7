package io.staffa.format.internal.key;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.bytes.MalformedException;
import java.util.Arrays;
import java.util.List;

/**
 * Ascending keys in a flat array that is searched in place. Layout: {@code varint count}, where each key ends as a
 * {@code u32}, then the keys' bytes.
 */
public final class BoundaryKeys {
    private final byte[] bytes;
    private final int count;
    private final int ends;
    private final int keys;

    public BoundaryKeys(ByteReader in) {
        bytes = in.array();
        count = in.readLength();
        ends = in.take((long) count * Integer.BYTES);
        for (int key = 0; key < count; key++) {
            MalformedException.check(end(key) >= end(key - 1), "the key index is out of order");
        }
        keys = in.take(end(count - 1));
    }

    public static BoundaryKeys of(List<byte[]> keys) {
        ByteWriter out = new ByteWriter();
        out.writeVarint(keys.size());
        int end = 0;
        for (byte[] key : keys) {
            end += key.length;
            out.writeInt(end);
        }
        keys.forEach(key -> out.writeBytes(key, 0, key.length));
        return new BoundaryKeys(out.reader());
    }

    public void writeTo(ByteWriter out) {
        out.writeVarint(count);
        out.writeBytes(bytes, ends, keys + end(count - 1) - ends);
    }

    public int size() {
        return count;
    }

    public byte[] bytesAt(int key) {
        return Arrays.copyOfRange(bytes, keys + end(key - 1), keys + end(key));
    }

    public boolean isAt(int key, byte[] expected) {
        return Arrays.equals(bytes, keys + end(key - 1), keys + end(key), expected, 0, expected.length);
    }

    /** Returns how many keys are certainly below a range. */
    public int countBelow(KeyRange range) {
        return countLessThan(range.low(), 0);
    }

    /** Returns how many keys are not certainly above a range. */
    public int countNotAbove(KeyRange range) {
        return countLessThan(range.high(), 1);
    }

    /** Where one of key and probe starts the other, either may have been cut short, so they count as equal. */
    private int countLessThan(byte[] probe, int order) {
        int low = 0;
        for (int high = count; low < high; ) {
            int middle = (low + high) >>> 1;
            int start = keys + end(middle - 1);
            int length = Math.min(probe.length, keys + end(middle) - start);
            if (Arrays.compareUnsigned(bytes, start, start + length, probe, 0, length) < order) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int end(int key) {
        return key < 0 ? 0 : Bytes.intAt(bytes, ends + key * Integer.BYTES);
    }
}
