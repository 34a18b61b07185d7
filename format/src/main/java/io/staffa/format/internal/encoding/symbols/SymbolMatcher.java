package io.staffa.format.internal.encoding.symbols;

import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.encoding.ByteStrings;
import io.staffa.format.internal.encoding.packed.BitPacking;

/**
 * Cuts text into symbols, taking the longest that matches at each step. The text's next bytes say which lengths are
 * worth trying, and each try is one probe of a hash table. Of two symbols that share a slot only the first is ever
 * matched, and training then drops the other.
 */
final class SymbolMatcher {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;
    private static final int PREFIX_BITS = 15;
    private static final int SLOT_BITS = 17;

    /** By length, the masks of a symbol's two words. */
    private static final long[] MASKS = new long[4 * SymbolTable.MAX_LENGTH];

    static {
        for (int length = 0; length <= SymbolTable.MAX_LENGTH; length++) {
            MASKS[2 * length] = BitPacking.maskOf(Byte.SIZE * Math.min(length, Long.BYTES));
            MASKS[2 * length + 1] = BitPacking.maskOf(Byte.SIZE * Math.max(0, length - Long.BYTES));
        }
    }

    private final long[] words;

    private final char[] slots = new char[1 << SLOT_BITS];

    private final byte[] lengths;

    /** By the hash of a prefix of 3, 5, 8 or 12 bytes, bit n says that some symbol of n + 1 bytes may start with it. */
    private final char[] lengthsByPrefix = new char[1 << PREFIX_BITS];

    private char[] parsed = {};

    SymbolMatcher(SymbolTable table) {
        words = table.words;
        lengths = table.lengths;
        for (int code = table.size() - 1; code >= 0; code--) {
            int length = lengths[code];
            long low = words[2 * code];
            long high = words[2 * code + 1];
            slots[slotOf(low, high, length)] = (char) code;
            long prefix = length >= 12 ? low + (high << 32) : length >= 8 ? low : length >= 5 ? low << 24 : low << 40;
            lengthsByPrefix[prefixOf(prefix)] |= (char) (1 << (length - 1));
        }
        // Single bytes must match, and no two of them share a slot.
        for (int code = 0; code < table.size(); code++) {
            if (lengths[code] == 1) {
                slots[slotOf(words[2 * code], 0, 1)] = (char) code;
            }
        }
    }

    /** The codes of some values, one after another, and how many each has. The next parse writes over the codes. */
    record Parse(char[] codes, int count, long[] perValue, int bytes) {}

    Parse parse(ByteStrings values) {
        int total = 0;
        for (int i = 0; i < values.count(); i++) {
            total = Math.addExact(total, values.length(i));
        }
        if (parsed.length - Tiers.COUNT < total) {
            parsed = new char[Math.addExact(total, total / 8 + Tiers.COUNT)];
        }
        long[] perValue = new long[values.count()];
        return new Parse(parsed, cut(values, parsed, perValue), perValue, total);
    }

    /** Returns the number of codes. This is a fifth slower with a call for each value, which the JIT does not always put in line. */
    private int cut(ByteStrings values, char[] codes, long[] perValue) {
        byte[] data = values.data();
        int count = 0;
        for (int i = 0; i < perValue.length; i++) {
            int before = count;
            for (int position = values.start(i), end = position + values.length(i); position < end; ) {
                long low = Bytes.wordAt(data, position, data.length - position);
                long high = Bytes.wordAt(data, position + Long.BYTES, data.length - position - Long.BYTES);
                int tries = lengthsToTry(low, high) & ~(-1 << Math.min(SymbolTable.MAX_LENGTH, end - position));
                while (true) {
                    int length = Integer.SIZE - Integer.numberOfLeadingZeros(tries);
                    long first = low & MASKS[2 * length & 63];
                    long second = high & MASKS[(2 * length + 1) & 63];
                    char code = slots[slotOf(first, second, length)];
                    if (((words[2 * code] ^ first) | (words[2 * code + 1] ^ second) | (lengths[code] ^ length)) == 0) {
                        codes[count++] = code;
                        position += length;
                        break;
                    }
                    tries ^= 1 << (length - 1);
                }
            }
            perValue[i] = (long) count - before;
        }
        return count;
    }

    private int lengthsToTry(long low, long high) {
        char[] filter = lengthsByPrefix;
        return (filter[prefixOf(low + (high << 32))] & 0xF800)
                | (filter[prefixOf(low)] & 0x780)
                | (filter[prefixOf(low << 24)] & 0x70)
                | (filter[prefixOf(low << 40)] & 0xC)
                | 0x3;
    }

    private static int prefixOf(long bytes) {
        return (int) ((bytes * SPREAD) >>> (Long.SIZE - PREFIX_BITS));
    }

    private static int slotOf(long low, long high, int length) {
        return (int) (((low + length + Long.rotateLeft(high, 23)) * SPREAD) >>> (Long.SIZE - SLOT_BITS));
    }
}
