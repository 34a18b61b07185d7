package io.staffa.format.internal.sort;

import io.staffa.format.BytesVector;
import io.staffa.format.DataType;
import io.staffa.format.internal.bytes.Bytes;
import java.util.Arrays;

/** Numbers distinct byte strings from 0, in the order first seen, and keeps a copy of each. */
public final class BytesInterner {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;
    private static final int WORDS = 3;

    private final BytesVector values;
    /** Per id: its first and last 8 bytes, and its hash above its length. Together they are a short value whole. */
    private long[] signatures = new long[16 * WORDS];
    /** An id plus one, or 0 for a free slot; at most a quarter full. */
    private int[] slots = new int[64];

    private int shift = Integer.SIZE - 6;

    public BytesInterner(DataType type) {
        values = new BytesVector(type);
    }

    public int size() {
        return values.size();
    }

    /** Returns the distinct values, by id. */
    public BytesVector values() {
        return values;
    }

    public int intern(byte[] data, int start, int length) {
        long head = Bytes.wordAt(data, start, length);
        long tail = length > Long.BYTES ? Bytes.longAt(data, start + length - Long.BYTES) : 0;
        long hash = (head + length) * SPREAD;
        for (int at = Long.BYTES; at < length - Long.BYTES; at += Long.BYTES) {
            hash = (Long.rotateLeft(hash, 29) ^ Bytes.longAt(data, start + at)) * SPREAD;
        }
        hash = (Long.rotateLeft(hash, 29) ^ tail) * SPREAD;
        long tag = (hash & (-1L << Integer.SIZE)) | length;
        int slot = homeOf(tag);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int id = slots[slot] - 1;
            int at = id * WORDS;
            if (((signatures[at] ^ head) | (signatures[at + 1] ^ tail) | (signatures[at + 2] ^ tag)) == 0
                    && hasSameMiddle(id, data, start, length)) {
                return id;
            }
        }
        values.appendBytes(data, start, length);
        return add(slot, head, tail, tag);
    }

    private boolean hasSameMiddle(int id, byte[] data, int start, int length) {
        for (int at = Long.BYTES; at < length - Long.BYTES; at += Long.BYTES) {
            if (Bytes.longAt(data, start + at) != Bytes.longAt(values.data(), values.starts()[id] + at)) {
                return false;
            }
        }
        return true;
    }

    private int homeOf(long tag) {
        return (int) (tag >>> Integer.SIZE) >>> shift;
    }

    private int add(int slot, long head, long tail, long tag) {
        int added = size() - 1;
        signatures[added * WORDS] = head;
        signatures[added * WORDS + 1] = tail;
        signatures[added * WORDS + 2] = tag;
        slots[slot] = size();
        if (size() * WORDS == signatures.length) {
            signatures = Arrays.copyOf(signatures, 2 * signatures.length);
            slots = new int[2 * slots.length];
            shift--;
            for (int id = 0; id < size(); id++) {
                int free = homeOf(signatures[id * WORDS + 2]);
                while (slots[free] != 0) {
                    free = (free + 1) & (slots.length - 1);
                }
                slots[free] = id + 1;
            }
        }
        return added;
    }
}
