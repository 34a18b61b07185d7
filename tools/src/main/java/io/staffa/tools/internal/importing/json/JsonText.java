package io.staffa.tools.internal.importing.json;

import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.source.InputStreams;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;

/** A file's characters for the parser. They fail just where bytes do not decode, or where a row grows too long. */
final class JsonText extends FilterReader {
    private static final int MAX_ROW_CHARACTERS = 1 << 24;
    /** JSON never holds a bare NUL, so one can stand for bytes that do not decode. */
    private static final char UNDECODED = 0;

    private final Charset encoding;
    private long characters;
    private long rowStart;
    private boolean atUndecoded;

    JsonText(Path file, Charset encoding) throws IOException {
        super(new InputStreamReader(
                InputStreams.open(file),
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODED))));
        this.encoding = encoding;
    }

    /** Returns how many characters the parser has taken, which is a little more than it has parsed. */
    long characters() {
        return characters;
    }

    void startRow() {
        rowStart = characters;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (characters - rowStart > MAX_ROW_CHARACTERS) {
            throw new StaffaException("the row has over " + MAX_ROW_CHARACTERS
                    + " characters. If one object wraps all the rows, save its array alone");
        }
        int count = atUndecoded ? 0 : in.read(buffer, offset, length);
        if (characters == 0 && count > 0 && buffer[offset] == '\ufeff') {
            buffer[offset] = ' ';
        }
        for (int i = 0; i < count; i++) {
            if (buffer[offset + i] == UNDECODED) {
                atUndecoded = true;
                count = i;
            }
        }
        if (atUndecoded && count == 0) {
            throw new StaffaException("the bytes are not " + encoding
                    + " text. Give the file's --encoding, such as windows-1252 or UTF-16");
        }
        characters += Math.max(0, count);
        return count;
    }
}
