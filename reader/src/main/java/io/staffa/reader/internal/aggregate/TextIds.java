package io.staffa.reader.internal.aggregate;

import io.staffa.format.BytesVector;
import io.staffa.format.internal.bytes.Bytes;
import java.util.Arrays;

/** Numbers distinct byte strings, and NULL. It keeps them in pages, so growing copies none. */
final class TextIds extends HashSlots {
    private static final int LENGTH_BITS = 27;
    private static final int OFFSET_BITS = 18;
    private static final int FIRST_PAGE_BYTES = 256;
    private static final long OTHER_SPREAD = 0xBF58476D1CE4E5B9L;

    /** By id: its page, its offset there and its length. */
    private long[] addresses = {};

    private byte[][] pages = {new byte[0]};
    private int page;
    private int pageEnd;
    private long pageBytes;
    private int nullId = -1;

    boolean isNull(int id) {
        return id == nullId;
    }

    /** Writes the id of each of some rows, which is -1 for a new one unless it {@code adds} them. Without that, it is thread-safe. */
    void find(BytesVector values, int[] rows, int count, long[] hashes, int[] ids, boolean adds) {
        byte[] data = values.data();
        int[] starts = values.starts();
        int[] lengths = values.lengths();
        for (int i = 0; i < count; i++) {
            hashes[i] = hash(data, starts[rows[i]], lengths[rows[i]]) & HASH_MASK;
        }
        if (adds) {
            reserve(count);
            if (size + count > addresses.length) {
                addresses = Arrays.copyOf(addresses, Math.max(size + count, 2 * addresses.length));
            }
        }
        touch(hashes, count);
        if (isLarge()) {
            touchValues(hashes, count, ids);
        }
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (values.isNull(row)) {
                nullId = adds && nullId < 0 ? size++ : nullId;
                ids[i] = nullId;
            } else {
                ids[i] = find(data, starts[row], lengths[row], hashes[i], adds);
            }
        }
    }

    /** As {@link #touch}, for the address and then the bytes of each value that is in its own slot or the next. */
    private void touchValues(long[] hashes, int count, int[] ids) {
        int known = 0;
        for (int i = 0; i < count; i++) {
            int at = (int) (hashes[i] >>> shift);
            int id = Math.max(idIfSame(slots[at], hashes[i]), idIfSame(slots[(at + 1) & (slots.length - 1)], hashes[i]))
                    - 1;
            ids[known] = id;
            known += ~id >>> 31;
        }
        long any = 0;
        for (int i = 0; i < known; i++) {
            any |= addresses[ids[i]];
        }
        for (int i = 0; i < known; i++) {
            long address = addresses[ids[i]];
            byte[] bytes = pageOf(address);
            any ^= bytes[offsetOf(address)] ^ bytes[offsetOf(address) + lengthOf(address)];
        }
        keep(any);
    }

    /** Returns a slot's id plus one if it has a hash, and otherwise 0. */
    private static int idIfSame(long slot, long hash) {
        return (int) (slot & ((((slot ^ hash) >>> Integer.SIZE) - 1) >> 63));
    }

    private int find(byte[] data, int start, int length, long hash, boolean adds) {
        for (int at = (int) (hash >>> shift); ; at = (at + 1) & (slots.length - 1)) {
            long slot = slots[at];
            if (slot == 0) {
                if (!adds) {
                    return -1;
                }
                addresses[size] = store(data, start, length);
                slots[at] = hash | ++size;
                return size - 1;
            }
            if ((slot & HASH_MASK) == hash && isAt(addresses[(int) slot - 1], data, start, length)) {
                return (int) slot - 1;
            }
        }
    }

    /** Folds 16 bytes at a time through a full multiplication. The last 16 may overlap those before. */
    static long hash(byte[] data, int start, int length) {
        long state = SEED + length;
        long first;
        long second;
        if (length < 2 * Long.BYTES) {
            first = Bytes.wordAt(data, start, length);
            second = length > Long.BYTES ? Bytes.longAt(data, start + length - Long.BYTES) : 0;
        } else {
            int last = start + length - 2 * Long.BYTES;
            for (int at = start; at < last; at += 2 * Long.BYTES) {
                state = fold(Bytes.longAt(data, at) ^ SPREAD ^ SEED, Bytes.longAt(data, at + Long.BYTES) ^ state);
            }
            first = Bytes.longAt(data, last);
            second = Bytes.longAt(data, last + Long.BYTES);
        }
        return fold(first ^ SPREAD ^ SEED, second ^ state) * OTHER_SPREAD;
    }

    private static long fold(long one, long other) {
        return Math.multiplyHigh(one, other) ^ (one * other);
    }

    private boolean isAt(long address, byte[] data, int start, int length) {
        if (lengthOf(address) != length) {
            return false;
        }
        byte[] known = pageOf(address);
        int offset = offsetOf(address);
        return Bytes.equal(known, offset, data, start, length);
    }

    private long store(byte[] data, int start, int length) {
        if (length > pages[page].length - Bytes.PADDING - pageEnd || pageEnd >>> OFFSET_BITS != 0) {
            int usual = (int) Math.min(1 << OFFSET_BITS, Math.max(FIRST_PAGE_BYTES, pageBytes));
            if (++page == pages.length) {
                pages = Arrays.copyOf(pages, 2 * page);
            }
            pages[page] = new byte[Math.max(usual, length + Bytes.PADDING)];
            pageBytes += pages[page].length;
            pageEnd = 0;
        }
        Bytes.copy(data, start, pages[page], pageEnd, length);
        long address = (((long) page << OFFSET_BITS | pageEnd) << LENGTH_BITS) | length;
        pageEnd += length;
        return address;
    }

    void appendValues(int[] ids, int count, BytesVector out) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += lengthOf(addresses[ids[i]]);
        }
        int at = out.allocate((int) Math.min(total + Bytes.PADDING, Integer.MAX_VALUE));
        out.release(Bytes.PADDING);
        int first = out.grow(count);
        for (int i = 0; i < count; i++) {
            long address = addresses[ids[i]];
            Bytes.copy(pageOf(address), offsetOf(address), out.data(), at, lengthOf(address));
            out.starts()[first + i] = at;
            out.lengths()[first + i] = lengthOf(address);
            at += lengthOf(address);
            if (isNull(ids[i])) {
                out.setNull(first + i);
            }
        }
    }

    private byte[] pageOf(long address) {
        return pages[(int) (address >>> (OFFSET_BITS + LENGTH_BITS))];
    }

    private static int offsetOf(long address) {
        return (int) (address >>> LENGTH_BITS) & ((1 << OFFSET_BITS) - 1);
    }

    private static int lengthOf(long address) {
        return (int) address & ((1 << LENGTH_BITS) - 1);
    }

    /** Returns the bytes of all the values. */
    long textBytes() {
        return pageBytes;
    }

    long sizeInBytes() {
        return Long.BYTES * ((long) slots.length + addresses.length) + pageBytes;
    }
}
