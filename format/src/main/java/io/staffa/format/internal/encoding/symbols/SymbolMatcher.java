package io.staffa.format.internal.encoding.symbols;

import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.encoding.packed.BitPacking;
import java.util.stream.IntStream;

/** Cuts text into symbols, taking the longest that matches at each step. */
final class SymbolMatcher {
    private static final int BUCKET_BITS = 14;
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final SymbolTable table;
    private final Tier fromEight;
    private final Tier fromFive;
    private final Tier fromThree;
    private final short[] pairs = new short[1 << Short.SIZE];

    SymbolMatcher(SymbolTable table) {
        this.table = table;
        fromEight = new Tier(table, 8, SymbolTable.MAX_LENGTH);
        fromFive = new Tier(table, 5, 7);
        fromThree = new Tier(table, 3, 4);
        for (int pair = 0; pair < pairs.length; pair++) {
            pairs[pair] = (short) (pair & 0xFF);
        }
        for (int code = SymbolTable.SINGLE_BYTES; code < table.size(); code++) {
            if (table.lengths[code] == 2) {
                pairs[(int) table.words[2 * code]] = (short) code;
            }
        }
    }

    /** Writes the codes of {@code data[start, end)} from {@code codes[at]}, and returns where they end. */
    int parse(byte[] data, int start, int end, long[] codes, int at) {
        int next = at;
        for (int position = start; position < end; ) {
            int left = end - position;
            long low;
            long high;
            if (position <= data.length - SymbolTable.MAX_LENGTH) {
                low = Bytes.longAt(data, position);
                high = Bytes.longAt(data, position + Long.BYTES);
            } else {
                low = Bytes.wordAt(data, position, left);
                high = left > Long.BYTES ? Bytes.wordAt(data, position + Long.BYTES, left - Long.BYTES) : 0;
            }
            int code = longest(low, high, left);
            codes[next++] = code;
            position += table.lengths[code];
        }
        return next;
    }

    private int longest(long low, long high, int left) {
        int code = left >= 8 ? fromEight.longest(low, high, left) : -1;
        if (code < 0 && left >= 5) {
            code = fromFive.longest(low, high, left);
        }
        if (code < 0 && left >= 3) {
            code = fromThree.longest(low, high, left);
        }
        if (code < 0) {
            code = left >= 2 ? pairs[(int) low & 0xFFFF] : (int) low & 0xFF;
        }
        return code;
    }

    /** The symbols within a range of lengths, in buckets by their first bytes, longest first. */
    private static final class Tier {
        private final long prefixMask;
        private final char[] bucketStarts = new char[(1 << BUCKET_BITS) + 1];
        /** Per symbol: its two words, and its code above its length. */
        private final long[] entries;

        Tier(SymbolTable table, int shortest, int longest) {
            prefixMask = BitPacking.maskOf(shortest * Byte.SIZE);
            long[] order = IntStream.range(0, table.size())
                    .filter(code -> table.lengths[code] >= shortest && table.lengths[code] <= longest)
                    .mapToLong(code -> ((long) bucket(table.words[2 * code]) << 32)
                            | ((longest - table.lengths[code]) << 16)
                            | code)
                    .sorted()
                    .toArray();
            entries = new long[3 * order.length];
            for (int i = 0; i < order.length; i++) {
                int code = (int) order[i] & 0xFFFF;
                entries[3 * i] = table.words[2 * code];
                entries[3 * i + 1] = table.words[2 * code + 1];
                entries[3 * i + 2] = ((long) code << 8) | table.lengths[code];
                bucketStarts[(int) (order[i] >>> 32) + 1] = (char) (3 * (i + 1));
            }
            for (int bucket = 1; bucket < bucketStarts.length; bucket++) {
                bucketStarts[bucket] = (char) Math.max(bucketStarts[bucket], bucketStarts[bucket - 1]);
            }
        }

        int longest(long low, long high, int left) {
            int bucket = bucket(low);
            for (int i = bucketStarts[bucket], end = bucketStarts[bucket + 1]; i < end; i += 3) {
                int lowBits = Long.numberOfTrailingZeros(entries[i] ^ low);
                int sameBits = lowBits + (Long.numberOfTrailingZeros(entries[i + 1] ^ high) & -(lowBits >>> 6));
                int length = (int) entries[i + 2] & 0xFF;
                if ((((sameBits >>> 3) - length) | (left - length)) >= 0) {
                    return (int) entries[i + 2] >>> 8;
                }
            }
            return -1;
        }

        private int bucket(long low) {
            return (int) (((low & prefixMask) * SPREAD) >>> (Long.SIZE - BUCKET_BITS));
        }
    }
}
