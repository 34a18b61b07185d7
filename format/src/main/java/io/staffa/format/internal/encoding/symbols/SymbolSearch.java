package io.staffa.format.internal.encoding.symbols;

import io.staffa.format.internal.bytes.Needle;
import io.staffa.format.internal.encoding.Masks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds a needle in symbol codes without expanding them. Bit n of the state is clear where the text so far ends with the
 * needle's first n + 1 bytes, and a whole symbol moves the state on with one shift and one OR. Not thread-safe.
 */
public final class SymbolSearch {
    /** A match must stay in the state until its symbol ends. Of a longer needle only the end is searched for. */
    private static final int MOST_BYTES = Long.SIZE - SymbolTable.MAX_LENGTH;

    private final Needle needle;
    private final int length;
    private @Nullable SymbolTable table;

    /** By code, the bits that its bytes set. */
    private long[] mismatches = {};

    public SymbolSearch(Needle needle) {
        this.needle = needle;
        this.length = Math.min(MOST_BYTES, needle.length());
    }

    /** Rejects values that cannot hold the needle, given all their codes and how many each has. A few others remain. */
    @SuppressWarnings("ReferenceEquality")
    void reject(SymbolTable symbols, int[] codes, int codeCount, long[] perValue, int count, int[] mask) {
        if (symbols != table) {
            learn(symbols);
        }
        byte[] lengths = symbols.lengths;
        long[] masks = mismatches;
        long unmatched = -1L << (length - 1);
        long state = -1;
        int value = 0;
        long valueEnd = perValue[0];
        int firstUndecided = 0;
        // One loop that no value's end interrupts. A match across two values only keeps the second in vain.
        for (int i = 0; i < codeCount; i++) {
            int code = codes[i];
            state = state << lengths[code] | masks[code];
            if ((state & unmatched) != unmatched) {
                while (valueEnd <= i) {
                    valueEnd += perValue[++value];
                }
                Arrays.fill(mask, Math.min(firstUndecided, value), value, Masks.REJECTED);
                firstUndecided = value + 1;
                state |= unmatched;
            }
        }
        Arrays.fill(mask, firstUndecided, count, Masks.REJECTED);
    }

    private void learn(SymbolTable symbols) {
        table = symbols;
        long[] byByte = new long[SymbolTable.SINGLE_BYTES];
        Arrays.fill(byByte, (1L << length) - 1);
        for (int i = 0; i < length; i++) {
            byByte[needle.byteAt(needle.length() - length + i)] &= ~(1L << i);
        }
        mismatches = new long[symbols.size()];
        for (int code = 0; code < mismatches.length; code++) {
            long bits = 0;
            for (int i = 0; i < symbols.lengths[code]; i++) {
                bits = bits << 1 | byByte[(int) (symbols.words[2 * code + i / Long.BYTES] >>> (Byte.SIZE * i)) & 0xFF];
            }
            mismatches[code] = bits;
        }
    }
}
