package io.staffa.format.internal.encoding.symbols;

import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.encoding.packed.BitPacking;
import java.util.Arrays;

/**
 * Cuts text into symbols, taking the longest that matches at each step. The text's next bytes say which lengths are
 * worth trying, and each try is one probe of a hash table. Of two symbols that share a slot only the first is ever
 * matched, and training then drops the other.
 */
final class SymbolMatcher {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;
    private static final int PREFIX_BITS = 14;
    private static final int SLOT_BITS = 16;
    private static final long[] LOW_MASKS = new long[SymbolTable.MAX_LENGTH + 1];
    private static final long[] HIGH_MASKS = new long[SymbolTable.MAX_LENGTH + 1];

    static {
        Arrays.setAll(LOW_MASKS, length -> BitPacking.maskOf(Byte.SIZE * Math.min(length, Long.BYTES)));
        Arrays.setAll(HIGH_MASKS, length -> BitPacking.maskOf(Byte.SIZE * Math.max(0, length - Long.BYTES)));
    }

    private final long[] words;
    private final byte[] lengths;
    private final short[] slots = new short[1 << SLOT_BITS];
    /** By the hash of a prefix, bit n says that some symbol of n + 1 bytes may start with it. */
    private final char[] lengthsByPrefix = new char[1 << PREFIX_BITS];

    SymbolMatcher(SymbolTable table) {
        words = table.words;
        lengths = table.lengths;
        for (int code = table.size() - 1; code >= SymbolTable.SINGLE_BYTES; code--) {
            int length = lengths[code];
            long low = words[2 * code];
            slots[slotOf(low, words[2 * code + 1], length)] = (short) code;
            if (length > 2) {
                lengthsByPrefix[prefixOf(low, length >= 8 ? 8 : length >= 5 ? 5 : 3)] |= (char) (1 << (length - 1));
            }
        }
    }

    /** Writes the codes of {@code data[start, end)} from {@code codes[at]}, and returns where they end. */
    int parse(byte[] data, int start, int end, long[] codes, int at) {
        if (end > data.length - SymbolTable.MAX_LENGTH) {
            return parse(Arrays.copyOfRange(data, start, end + SymbolTable.MAX_LENGTH), 0, end - start, codes, at);
        }
        int next = at;
        for (int position = start; position < end; ) {
            long low = Bytes.longAt(data, position);
            long high = Bytes.longAt(data, position + Long.BYTES);
            int tries = (lengthsByPrefix[prefixOf(low, 8)] & 0xFF80)
                    | (lengthsByPrefix[prefixOf(low, 5)] & 0x70)
                    | (lengthsByPrefix[prefixOf(low, 3)] & 0xC)
                    | 0x2;
            tries &= (1 << Math.min(SymbolTable.MAX_LENGTH, end - position)) - 1;
            int code = (int) low & 0xFF;
            int taken = 1;
            while (tries != 0) {
                int length = Integer.SIZE - Integer.numberOfLeadingZeros(tries);
                long first = low & LOW_MASKS[length];
                long second = high & HIGH_MASKS[length];
                int found = slots[slotOf(first, second, length)];
                if (((words[2 * found] ^ first) | (words[2 * found + 1] ^ second) | (lengths[found] ^ length)) == 0) {
                    code = found;
                    taken = length;
                    break;
                }
                tries ^= 1 << (length - 1);
            }
            codes[next++] = code;
            position += taken;
        }
        return next;
    }

    private static int prefixOf(long low, int bytes) {
        return (int) (((low & (-1L >>> (Long.SIZE - Byte.SIZE * bytes))) * SPREAD) >>> (Long.SIZE - PREFIX_BITS));
    }

    private static int slotOf(long low, long high, int length) {
        return (int) (((low + length + Long.rotateLeft(high, 23)) * SPREAD) >>> (Long.SIZE - SLOT_BITS));
    }
}
