package io.staffa.reader.internal.aggregate;

import java.util.concurrent.ThreadLocalRandom;

/**
 * The slots of a flat hash table that numbers its keys from 0, in the order first seen. A slot has a key's hash above
 * its id plus one, or is 0. So growing reads no key, and a probe only one that is nearly sure to be equal.
 */
abstract class HashSlots {
    /** Differs from run to run, so that no input is always slow. No answer depends on it. */
    static final long SEED = ThreadLocalRandom.current().nextLong();

    static final long SPREAD = 0x9E3779B97F4A7C15L;
    static final long HASH_MASK = -1L << Integer.SIZE;

    /** Up to here slots stay in the processor's cache, and are kept sparse, as each collision is a mispredicted branch. */
    private static final int CACHED_SLOTS = 1 << 16;

    private static final int FIRST_SLOTS = 1 << 4;

    long[] slots = new long[FIRST_SLOTS];
    int shift = Long.SIZE - Integer.numberOfTrailingZeros(FIRST_SLOTS);
    int size;

    /** Keeps the loads that only warm the cache from being compiled away. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    final int size() {
        return size;
    }

    /** Makes room for so many more keys. */
    final void reserve(int more) {
        int length = slots.length;
        while (size + more > (length <= CACHED_SLOTS ? length / 4 : length / 2)) {
            length *= length < CACHED_SLOTS ? 4 : 2;
        }
        if (length > slots.length) {
            long[] old = slots;
            slots = new long[length];
            shift = Long.SIZE - Integer.numberOfTrailingZeros(length);
            // Slots are in order of hash, so this writes the new ones nearly in order too. The free ones go first.
            int count = 0;
            for (long slot : old) {
                old[count] = slot;
                count += slot == 0 ? 0 : 1;
            }
            for (int i = 0; i < count; i++) {
                int at = (int) (old[i] >>> shift);
                while (slots[at] != 0) {
                    at = (at + 1) & (length - 1);
                }
                slots[at] = old[i];
            }
        }
    }

    /** Loads each hash's slot in a loop without branches, so that the cache misses of a large table overlap. */
    final void touch(long[] hashes, int count) {
        if (isLarge()) {
            long any = 0;
            for (int i = 0; i < count; i++) {
                any |= slots[(int) (hashes[i] >>> shift)];
            }
            keep(any);
        }
    }

    final boolean isLarge() {
        return slots.length > CACHED_SLOTS;
    }

    /** Takes a result of loads that only warm the cache. Threads may share a table, so it hardly ever writes. */
    final void keep(long any) {
        if (any == Long.MIN_VALUE + 1) {
            touched = any;
        }
    }
}
