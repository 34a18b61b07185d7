package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** "Hashes and Bloom filters". */
final class Hashes {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Hashes() {}

    static long mix(long input) {
        long x = input + GOLDEN_RATIO;
        x = (x ^ (x >>> 30)) * 0xBF58476D1CE4E5B9L;
        x = (x ^ (x >>> 27)) * 0x94D049BB133111EBL;
        return x ^ (x >>> 31);
    }

    static long hash(Type type, Object stored) {
        if (!(stored instanceof byte[] bytes)) {
            return mix((Long) Stored.canonical(type, stored));
        }
        long hash = bytes.length * GOLDEN_RATIO;
        for (int from = 0; from < bytes.length; from += 8) {
            hash = mix(hash ^ Cursor.bits(Arrays.copyOfRange(bytes, from, from + 8), 0, 64));
        }
        return hash;
    }

    /** Requires that a filter has the bits of these values, and no others. */
    static void checkBloom(List<Object> filter, Type type, List<Object> values) {
        require(filter.size() % 4 == 0, "a Bloom filter is groups of four longs");
        long[] words = new long[filter.size()];
        values.stream()
                .filter(Objects::nonNull)
                .mapToLong(value -> hash(type, value))
                .forEach(hash -> {
                    int first = 4 * (int) (((hash >>> 32) * (words.length / 4)) >>> 32);
                    for (int word = 0; word < 4; word++) {
                        long bits = mix(hash) >>> (12 * word);
                        words[first + word] |= (1L << (bits & 63)) | (1L << ((bits >>> 6) & 63));
                    }
                });
        require(filter.equals(Arrays.stream(words).boxed().toList()), "a Bloom filter has its values' bits");
    }
}
