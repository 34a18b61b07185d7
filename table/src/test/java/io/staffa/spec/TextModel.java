package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** "Text models": a symbol table, a zstd dictionary, or neither. */
record TextModel(List<byte[]> symbols, byte[] zstdDictionary) {
    static final TextModel NONE = new TextModel(null, null);

    static TextModel read(Cursor in) {
        int kind = in.u8();
        if (kind == 2) {
            return new TextModel(null, in.take(in.remaining()));
        }
        require(kind == 1, "a text model is of kind 1 or 2");
        List<byte[]> symbols = new ArrayList<>();
        for (int code = 0; code < 256; code++) {
            symbols.add(new byte[] {(byte) code});
        }
        for (long lengthLessOne : in.fields(in.count(), 4)) {
            symbols.add(in.take(lengthLessOne + 1));
        }
        in.requireEnd();
        return new TextModel(symbols, null);
    }

    int codeWidth() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(symbols.size() - 1);
    }

    byte[] join(long[] codes) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (long code : codes) {
            text.writeBytes(symbols.get((int) code));
        }
        return text.toByteArray();
    }
}
