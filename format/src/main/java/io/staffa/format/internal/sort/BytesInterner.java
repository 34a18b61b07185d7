package io.staffa.format.internal.sort;

import io.staffa.format.BytesVector;
import io.staffa.format.DataType;
import io.staffa.format.internal.bytes.Bytes;
import java.util.Arrays;

/** Numbers distinct byte strings from 0, in the order first seen, and keeps a copy of each. */
public final class BytesInterner {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;
    private static final int WORDS = 4;
    private static final int SHORT = 3 * Long.BYTES;
    /** Enough that a few values seldom collide, as each collision is a mispredicted branch in most rows. */
    private static final int FIRST_SLOT_BITS = 9;

    private final BytesVector values;
    /** Per id: its first, second and last 8 bytes, and its hash above its length. Together they are a short value. */
    private long[] signatures = new long[16 * WORDS];
    /** An id plus one, or 0 for a free slot; at most a quarter full. */
    private int[] slots = new int[1 << FIRST_SLOT_BITS];

    private int shift = Long.SIZE - FIRST_SLOT_BITS;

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
        if (start > data.length - Long.BYTES) {
            return intern(Arrays.copyOfRange(data, start, start + Long.BYTES), 0, length);
        }
        // Lengths vary from row to row, so a short value takes no branch on its own: its three words overlap.
        int past = Math.max(0, length - Long.BYTES);
        int halfBits = Math.min(length, Long.BYTES) * (Byte.SIZE / 2);
        long mask = ~(-1L << halfBits << halfBits);
        long head = Bytes.longAt(data, start) & mask;
        long second = Bytes.longAt(data, start + Math.min(past, Long.BYTES)) & mask;
        long tail = Bytes.longAt(data, start + past) & mask;
        long hash = (head + length) * SPREAD + Long.rotateLeft(second * SPREAD, 21) + Long.rotateLeft(tail, 43);
        for (int at = 2 * Long.BYTES; at < past; at += Long.BYTES) {
            hash = (Long.rotateLeft(hash, 29) ^ Bytes.longAt(data, start + at)) * SPREAD;
        }
        long tag = (((hash ^ (hash >>> Integer.SIZE)) * SPREAD) & (-1L << Integer.SIZE)) | length;
        int slot = (int) (tag >>> shift);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int id = slots[slot] - 1;
            int at = id * WORDS;
            if (((signatures[at] ^ head)
                                    | (signatures[at + 1] ^ second)
                                    | (signatures[at + 2] ^ tail)
                                    | (signatures[at + 3] ^ tag))
                            == 0
                    && (length <= SHORT || isAt(id, data, start, length))) {
                return id;
            }
        }
        values.appendBytes(data, start, length);
        return add(slot, new long[] {head, second, tail, tag});
    }

    private boolean isAt(int id, byte[] data, int start, int length) {
        int own = values.starts()[id];
        return Arrays.equals(data, start, start + length, values.data(), own, own + length);
    }

    private int add(int slot, long[] signature) {
        int added = size() - 1;
        if (added * WORDS == signatures.length) {
            signatures = Arrays.copyOf(signatures, 2 * signatures.length);
        }
        System.arraycopy(signature, 0, signatures, added * WORDS, WORDS);
        slots[slot] = size();
        if (size() == slots.length / 4) {
            slots = new int[2 * slots.length];
            shift--;
            for (int id = 0; id < size(); id++) {
                int free = (int) (signatures[id * WORDS + 3] >>> shift);
                while (slots[free] != 0) {
                    free = (free + 1) & (slots.length - 1);
                }
                slots[free] = id + 1;
            }
        }
        return added;
    }
}
