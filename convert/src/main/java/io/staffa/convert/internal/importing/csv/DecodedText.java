package io.staffa.convert.internal.importing.csv;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Strictly decoded text. Unlike a Reader, it gives all the text before bad bytes, so that their line is known. */
final class DecodedText implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final InputStream in;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_BYTES).limit(0);
    private boolean ended;
    private long bytesRead;

    DecodedText(InputStream in, Charset encoding) {
        this.in = in;
        this.decoder = encoding.newDecoder();
    }

    /** Reads into room for at least two characters, and returns how many it read, which is 0 only at the end. */
    int read(char[] buffer, int from, int to) throws IOException {
        CharBuffer text = CharBuffer.wrap(buffer, from, to - from);
        CoderResult result = decoder.decode(bytes, text, ended);
        while (result.isUnderflow() && !ended) {
            bytes.compact();
            int count = in.readNBytes(bytes.array(), bytes.position(), bytes.remaining());
            bytes.limit(bytes.position() + count).rewind();
            bytesRead += count;
            ended = count == 0;
            result = decoder.decode(bytes, text, ended);
        }
        if (result.isError() && text.position() == from) {
            result.throwException();
        }
        return text.position() - from;
    }

    long bytesRead() {
        return bytesRead;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
