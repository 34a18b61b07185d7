package io.staffa.format.internal.index.bloom;

import io.staffa.format.internal.bytes.Hashing;

/** Where a value lies in a Bloom filter. Its hash picks a group of four words, and sets two bits in each. */
public final class BloomBits {
    public static final int GROUP_WORDS = 4;

    /** This many bits for each distinct value let about 1 in 200 absent values through. */
    private static final int BITS_PER_VALUE = 12;

    private BloomBits() {}

    public static int groupsFor(long distinctValues) {
        return (int) (distinctValues * BITS_PER_VALUE / (GROUP_WORDS * Long.SIZE) + 1);
    }

    public static void add(long hash, long[] words, int wordCount) {
        for (int word = 0; word < GROUP_WORDS; word++) {
            words[firstWord(hash, wordCount) + word] |= bits(hash, word);
        }
    }

    public static int firstWord(long hash, int wordCount) {
        return GROUP_WORDS * (int) (((hash >>> Integer.SIZE) * (wordCount / GROUP_WORDS)) >>> Integer.SIZE);
    }

    /** Returns the bits that a value sets in one word of its group. */
    public static long bits(long hash, int word) {
        long fields = Hashing.ofLong(hash) >>> (12 * word);
        return (1L << (fields & 63)) | (1L << ((fields >>> 6) & 63));
    }
}
