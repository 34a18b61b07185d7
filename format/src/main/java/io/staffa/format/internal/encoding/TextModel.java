package io.staffa.format.internal.encoding;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.encoding.symbols.SymbolTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What was trained on a column's text, and is shared by its chunks until one names another: a symbol table, a zstd
 * dictionary, or neither. Layout: {@code u8 kind}, then the table (1) or the dictionary (2) to the block's end.
 */
public record TextModel(@Nullable SymbolTable symbols, byte @Nullable [] zstdDictionary) {
    public static final TextModel NONE = new TextModel(null, null);

    private static final int SYMBOLS = 1;
    private static final int ZSTD = 2;

    public static TextModel read(ByteReader in) {
        int kind = in.readByte();
        return switch (kind) {
            case SYMBOLS -> new TextModel(SymbolTable.read(in), null);
            case ZSTD ->
                new TextModel(null, Arrays.copyOfRange(in.array(), in.position(), in.position() + in.remaining()));
            default -> throw MalformedException.unknown("text model " + kind);
        };
    }

    public boolean isEmpty() {
        return symbols == null && zstdDictionary == null;
    }

    public void writeTo(ByteWriter out) {
        if (symbols != null) {
            out.writeByte(SYMBOLS);
            symbols.writeTo(out);
        } else if (zstdDictionary != null) {
            out.writeByte(ZSTD);
            out.writeBytes(zstdDictionary, 0, zstdDictionary.length);
        }
    }
}
