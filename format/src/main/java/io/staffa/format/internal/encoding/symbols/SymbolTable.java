package io.staffa.format.internal.encoding.symbols;

import io.staffa.format.BytesVector;
import io.staffa.format.DataType;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.encoding.packed.BitPacking;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The symbols that codes stand for. Codes 0 to 255 are the single bytes. Layout of the others: {@code varint
 * count}, their lengths less one as 4-bit fields, then their bytes.
 */
public final class SymbolTable {
    static final int SINGLE_BYTES = 256;
    static final int MAX_SYMBOLS = 4096;
    static final int MAX_LENGTH = 16;
    private static final int LENGTH_BITS = 4;

    /** Two words per symbol, zero beyond its length, so that decoding one is two stores. */
    final long[] words;

    final byte[] lengths;
    /** Many times the table's size and quickly made, so a writer of thousands of columns must not keep each one's. */
    private @Nullable WeakReference<SymbolMatcher> matcher;

    /** A symbol's bytes, little-endian. */
    record Symbol(long low, long high, int length) {
        static Symbol of(byte[] bytes, int start, int length) {
            long high = length > Long.BYTES ? Bytes.wordAt(bytes, start + Long.BYTES, length - Long.BYTES) : 0;
            return new Symbol(Bytes.wordAt(bytes, start, length), high, length);
        }

        Symbol followedBy(Symbol next) {
            int shift = length * Byte.SIZE;
            return shift < Long.SIZE
                    ? new Symbol(
                            low | (next.low << shift),
                            (next.low >>> (Long.SIZE - shift)) | (next.high << shift),
                            length + next.length)
                    : new Symbol(low, high | (next.low << (shift - Long.SIZE)), length + next.length);
        }
    }

    SymbolTable(List<Symbol> longer) {
        this(longer.size());
        for (int i = 0; i < longer.size(); i++) {
            set(SINGLE_BYTES + i, longer.get(i));
        }
    }

    private SymbolTable(int longer) {
        words = new long[2 * (SINGLE_BYTES + longer)];
        lengths = new byte[SINGLE_BYTES + longer];
        for (int code = 0; code < SINGLE_BYTES; code++) {
            set(code, new Symbol(code, 0, 1));
        }
    }

    public static SymbolTable read(ByteReader in) {
        int count = in.readCount(MAX_SYMBOLS - SINGLE_BYTES);
        int[] sizes = new int[count];
        BitPacking.unpack(in.array(), in.take(BitPacking.size(count, LENGTH_BITS)), count, LENGTH_BITS, sizes);
        SymbolTable table = new SymbolTable(count);
        for (int i = 0; i < count; i++) {
            table.set(SINGLE_BYTES + i, Symbol.of(in.array(), in.take(sizes[i] + 1), sizes[i] + 1));
        }
        return table;
    }

    public void writeTo(ByteWriter out) {
        long[] sizes = new long[size() - SINGLE_BYTES];
        Arrays.setAll(sizes, i -> lengths[SINGLE_BYTES + i]);
        out.writeVarint(sizes.length);
        BitPacking.pack(sizes, 0, sizes.length, 1, LENGTH_BITS, out);
        for (int code = SINGLE_BYTES; code < size(); code++) {
            int at = out.allocate(lengths[code]);
            copy(code, out.array(), at);
        }
    }

    /** Returns each value as its own packed codes, as a column group stores it. */
    public BytesVector codesOf(BytesVector values) {
        BytesVector packed = new BytesVector(DataType.BINARY);
        ByteWriter out = new ByteWriter();
        long[] codes = {};
        for (int row = 0; row < values.size(); row++) {
            int start = values.starts()[row];
            int length = values.lengths()[row];
            codes = codes.length < length ? new long[length] : codes;
            out.truncate(0);
            BitPacking.pack(
                    codes, 0, matcher().parse(values.data(), start, start + length, codes, 0), 0, codeWidth(), out);
            packed.appendBytes(out.array(), 0, out.size());
            if (values.isNull(row)) {
                packed.setNull(row);
            }
        }
        return packed;
    }

    /** Appends the value whose packed codes fill {@code length} bytes. */
    public void appendValue(byte[] bytes, int start, int length, BytesVector out) {
        appendValue(bytes, start, 0, (int) ((long) length * Byte.SIZE / codeWidth()), out);
    }

    /** Appends the value of some of the codes that are packed from {@code bytes[start]}. */
    void appendValue(byte[] bytes, int start, int firstCode, int codes, BytesVector out) {
        int width = codeWidth();
        int length = 0;
        for (int code = firstCode; code < firstCode + codes; code++) {
            length = Math.addExact(length, lengths[(int) BitPacking.field(bytes, start, (long) code * width, width)]);
        }
        int first = out.allocate(Math.addExact(length, MAX_LENGTH));
        out.release(MAX_LENGTH);
        for (int code = firstCode, at = first; code < firstCode + codes; code++) {
            at = copy((int) BitPacking.field(bytes, start, (long) code * width, width), out.data(), at);
        }
        int row = out.grow(1);
        out.starts()[row] = first;
        out.lengths()[row] = length;
    }

    /** Stores 16 bytes at {@code at}, of which the symbol is the first, and returns where it ends. */
    int copy(int code, byte[] out, int at) {
        Bytes.putLong(out, at, words[2 * code]);
        Bytes.putLong(out, at + Long.BYTES, words[2 * code + 1]);
        return at + lengths[code];
    }

    int size() {
        return lengths.length;
    }

    int codeWidth() {
        return BitPacking.widthOf(size() - 1);
    }

    Symbol symbol(int code) {
        return new Symbol(words[2 * code], words[2 * code + 1], lengths[code]);
    }

    /** Only a writer asks for this, from one thread at a time. */
    SymbolMatcher matcher() {
        SymbolMatcher known = matcher == null ? null : matcher.get();
        if (known == null) {
            known = new SymbolMatcher(this);
            matcher = new WeakReference<>(known);
        }
        return known;
    }

    private void set(int code, Symbol symbol) {
        words[2 * code] = symbol.low;
        words[2 * code + 1] = symbol.high;
        lengths[code] = (byte) symbol.length;
    }
}
