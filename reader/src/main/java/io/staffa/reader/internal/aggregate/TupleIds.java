package io.staffa.reader.internal.aggregate;

import io.staffa.format.internal.bytes.Hashing;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Numbers distinct tuples of longs. Words may be added at their end, and are 0 in the tuples so far. */
final class TupleIds extends HashSlots {
    /** By word, and then by id. */
    private long[][] words;

    TupleIds(int width) {
        words = new long[width][0];
    }

    int width() {
        return words.length;
    }

    /** Returns one word of each tuple. */
    long[] words(int word) {
        return words[word];
    }

    void widenTo(int width) {
        int old = words.length;
        if (width > old) {
            words = Arrays.copyOf(words, width);
            IntStream.range(old, width).forEach(word -> words[word] = new long[words[0].length]);
        }
    }

    /** Writes the id of each tuple, which is -1 for a new one unless it {@code adds} them. Without that, it is thread-safe. */
    void find(long[][] tuples, int count, long[] hashes, int[] ids, boolean adds) {
        hash(tuples, count, hashes);
        if (adds) {
            reserve(count);
            if (size + count > words[0].length) {
                int capacity = Math.max(size + count, 2 * words[0].length);
                Arrays.setAll(words, word -> Arrays.copyOf(words[word], capacity));
            }
        }
        touch(hashes, count);
        long[] table = slots;
        long[] firsts = tuples[0];
        long[] knownFirsts = words[0];
        int mask = table.length - 1;
        boolean single = words.length == 1;
        for (int i = 0; i < count; i++) {
            long hash = hashes[i];
            for (int at = (int) (hash >>> shift); ; at = (at + 1) & mask) {
                long slot = table[at];
                int id = (int) slot - 1;
                if (slot == 0) {
                    ids[i] = adds ? add(at, hash, tuples, i) : -1;
                    break;
                }
                if ((slot & HASH_MASK) == hash && knownFirsts[id] == firsts[i] && (single || restIsAt(id, tuples, i))) {
                    ids[i] = id;
                    break;
                }
            }
        }
    }

    /** A word of 0 adds nothing to the hash. */
    private void hash(long[][] tuples, int count, long[] hashes) {
        long[] firsts = tuples[0];
        for (int i = 0; i < count; i++) {
            long mixed = (firsts[i] ^ SEED) * SPREAD;
            hashes[i] = mixed ^ (mixed >>> Integer.SIZE);
        }
        for (int word = 1; word < words.length; word++) {
            long[] values = tuples[word];
            long factor = Hashing.ofLong(SEED + word) | 1;
            for (int i = 0; i < count; i++) {
                long mixed = values[i] * factor;
                hashes[i] += mixed ^ (mixed >>> Integer.SIZE);
            }
        }
        for (int i = 0; i < count; i++) {
            hashes[i] = (hashes[i] * SPREAD) & HASH_MASK;
        }
    }

    private boolean restIsAt(int id, long[][] tuples, int row) {
        long differences = 0;
        for (int word = 1; word < words.length; word++) {
            differences |= words[word][id] ^ tuples[word][row];
        }
        return differences == 0;
    }

    private int add(int slot, long hash, long[][] tuples, int row) {
        for (int word = 0; word < words.length; word++) {
            words[word][size] = tuples[word][row];
        }
        slots[slot] = hash | ++size;
        return size - 1;
    }

    long sizeInBytes() {
        return Long.BYTES * (slots.length + (long) words.length * words[0].length);
    }
}
