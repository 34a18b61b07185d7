package io.staffa.tools.internal.importing.csv;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;

/**
 * Strictly decoded text without its byte-order mark, followed by a line of just {@link #END}. The parser takes the end
 * of its input for a closing quote, so a file cut off inside quotes shows only by swallowing that line.
 */
final class MarkedText extends Reader {
    /** Half a surrogate pair, which decoded text never ends in. */
    static final char END = '\ud800';

    private static final char BYTE_ORDER_MARK = '\ufeff';

    private final Reader text;
    private boolean started;
    private boolean ended;
    private char last = '\n';

    MarkedText(InputStream bytes, Charset encoding) {
        this.text = new InputStreamReader(bytes, encoding.newDecoder());
    }

    /** Returns the line of the first bytes that do not decode, which a decoder that reads ahead does not tell. */
    static long undecodableLine(InputStream bytes, Charset encoding) throws IOException {
        LineNumberReader lines = new LineNumberReader(new InputStreamReader(
                bytes,
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(END))));
        for (int c = lines.read(); c >= 0; c = lines.read()) {
            int line = lines.getLineNumber();
            if (c == END && !Character.isLowSurrogate((char) lines.read())) {
                return line + 1L;
            }
        }
        return lines.getLineNumber();
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = text.read(buffer, offset, started ? length : 1);
        if (!started) {
            started = true;
            if (count > 0 && buffer[offset] == BYTE_ORDER_MARK) {
                return read(buffer, offset, length);
            }
        }
        if (count < 0 && !ended) {
            ended = last == '\n';
            buffer[offset] = ended ? END : '\n';
            count = 1;
        }
        if (count > 0) {
            last = buffer[offset + count - 1];
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
