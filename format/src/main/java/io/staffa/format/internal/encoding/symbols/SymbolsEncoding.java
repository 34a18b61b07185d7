package io.staffa.format.internal.encoding.symbols;

import io.staffa.format.BytesVector;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.encoding.ByteStrings;
import io.staffa.format.internal.encoding.BytesEncoding;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.encoding.LongEncoder;
import io.staffa.format.internal.encoding.TextModel;
import io.staffa.format.internal.encoding.packed.BitPacking;
import java.util.Arrays;

/**
 * Layout: {@code varint total bytes}, nested counts of each value's codes, then all the codes, packed at the width
 * of the table's greatest.
 */
public final class SymbolsEncoding implements BytesEncoding {
    @Override
    public String name() {
        return "symbols";
    }

    @Override
    public void encode(ByteStrings values, TextModel model, LongEncoder counts, ByteWriter out) {
        SymbolTable table = tableOf(model);
        SymbolMatcher matcher = table.matcher();
        long[] perValue = new long[values.count()];
        long[] codes = {};
        int total = 0;
        int used = 0;
        for (int i = 0; i < perValue.length; i++) {
            if (values.length(i) > codes.length - used) {
                codes = Arrays.copyOf(codes, 2 * used + values.length(i) + 4 * (perValue.length - i));
            }
            int end = matcher.parse(values.data(), values.start(i), values.start(i) + values.length(i), codes, used);
            perValue[i] = (long) end - used;
            used = end;
            total += values.length(i);
        }
        out.writeVarint(total);
        counts.next(perValue, 0, perValue.length).writeTo(out);
        BitPacking.pack(codes, 0, used, 0, table.codeWidth(), out);
    }

    @Override
    public void decode(ByteReader in, int count, TextModel model, BytesVector out, LongDecoder decoder) {
        SymbolTable table = tableOf(model);
        int total = readTotal(in);
        long[] perValue = decoder.decodeBorrowed(in, count);
        int codeCount = sum(perValue, 0, count, total);
        int[] codes = unpack(in, codeCount, table, decoder);
        int first = out.allocate(total + Bytes.PADDING);
        out.release(Bytes.PADDING);
        MalformedException.check(
                expand(table, codes, codeCount, out.data(), first) == first + total, "symbols do not add up");
        int row = out.grow(count);
        int[] starts = out.starts();
        int[] lengths = out.lengths();
        for (int i = 0, code = 0, start = first; i < count; i++) {
            code += (int) perValue[i];
            int end = codes[code];
            starts[row + i] = start;
            lengths[row + i] = end - start;
            start = end;
        }
        decoder.giveBack(1);
    }

    /** Expands all the codes in one loop, which no value's end interrupts, and replaces each by where it starts. */
    private static int expand(SymbolTable table, int[] codes, int count, byte[] out, int first) {
        int at = first;
        for (int i = 0; i < count; i++) {
            int code = codes[i];
            codes[i] = at;
            at = table.copy(code, out, at);
        }
        codes[count] = at;
        return at;
    }

    @Override
    public void gather(
            ByteReader in, int count, int[] rows, int picks, TextModel model, BytesVector out, LongDecoder decoder) {
        SymbolTable table = tableOf(model);
        int width = table.codeWidth();
        in.readVarint();
        long[] perValue = decoder.decodeBorrowed(in, count);
        int available = (int) ((long) in.remaining() * Byte.SIZE / width);
        int code = 0;
        for (int i = 0, next = 0; i < picks; next = rows[i++] + 1) {
            code += sum(perValue, next, rows[i], available - code);
            int codes = sum(perValue, rows[i], rows[i] + 1, available - code);
            table.appendValue(in.array(), in.position(), code, codes, out);
            code += codes;
        }
        decoder.giveBack(1);
    }

    @Override
    public boolean rejectWithout(
            ByteReader in, int count, TextModel model, SymbolSearch search, int[] mask, LongDecoder decoder) {
        SymbolTable table = tableOf(model);
        int total = readTotal(in);
        long[] perValue = decoder.decodeBorrowed(in, count);
        int codeCount = sum(perValue, 0, count, total);
        search.reject(table, unpack(in, codeCount, table, decoder), codeCount, perValue, count, mask);
        decoder.giveBack(1);
        return true;
    }

    private static int readTotal(ByteReader in) {
        return in.readCount((int) Math.min(1 << 30, (long) in.remaining() * SymbolTable.MAX_LENGTH));
    }

    private static int[] unpack(ByteReader in, int count, SymbolTable table, LongDecoder decoder) {
        int packed = in.take(BitPacking.size(count, table.codeWidth()));
        int[] codes = decoder.ints(count + 1);
        BitPacking.unpack(in.array(), packed, count, table.codeWidth(), codes);
        return codes;
    }

    private static int sum(long[] counts, int from, int to, int most) {
        long sum = 0;
        long bits = 0;
        for (int i = from; i < to; i++) {
            sum += counts[i];
            bits |= counts[i];
        }
        MalformedException.check(bits >>> 31 == 0 && sum <= most, "a value has too many symbols");
        return (int) sum;
    }

    private static SymbolTable tableOf(TextModel model) {
        SymbolTable table = model.symbols();
        if (table == null) {
            throw new MalformedException("the symbol table is missing");
        }
        return table;
    }
}
