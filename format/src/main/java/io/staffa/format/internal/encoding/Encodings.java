package io.staffa.format.internal.encoding;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.encoding.alp.AlpEncoding;
import io.staffa.format.internal.encoding.constant.ConstantEncoding;
import io.staffa.format.internal.encoding.delta.DeltaEncoding;
import io.staffa.format.internal.encoding.divisor.DivisorEncoding;
import io.staffa.format.internal.encoding.halves.HalvesEncoding;
import io.staffa.format.internal.encoding.packed.PackedEncoding;
import io.staffa.format.internal.encoding.packed.PatchedEncoding;
import io.staffa.format.internal.encoding.plain.PlainEncoding;
import io.staffa.format.internal.encoding.prefix.PrefixEncoding;
import io.staffa.format.internal.encoding.runs.RunEncoding;
import io.staffa.format.internal.encoding.symbols.SymbolsEncoding;
import java.util.List;

/** The registry of encodings. An encoding's position in its list is the id that files store. */
public final class Encodings {
    static final LongEncoding CONSTANT = new ConstantEncoding();
    static final LongEncoding PACKED = new PackedEncoding();
    static final LongEncoding PATCHED = new PatchedEncoding();

    public static final BytesEncoding PLAIN = new PlainEncoding();
    public static final BytesEncoding PREFIX = new PrefixEncoding();
    public static final BytesEncoding SYMBOLS = new SymbolsEncoding();
    public static final BytesEncoding HALVES = new HalvesEncoding();

    public static final List<LongEncoding> FOR_LONGS = List.of(
            CONSTANT,
            PACKED,
            PATCHED,
            new DivisorEncoding(),
            new DeltaEncoding(),
            RunEncoding.REPEATS,
            RunEncoding.INCREMENTS,
            new AlpEncoding());

    public static final List<BytesEncoding> FOR_BYTES = List.of(PLAIN, PREFIX, SYMBOLS, HALVES);

    private Encodings() {}

    /** Reads an id, and returns the encoding that has it. */
    public static <T> T read(ByteReader in, List<T> encodings) {
        int id = in.readByte();
        if (id >= encodings.size()) {
            throw MalformedException.unknown("encoding " + id);
        }
        return encodings.get(id);
    }
}
