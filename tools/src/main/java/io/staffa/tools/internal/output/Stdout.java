package io.staffa.tools.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintWriter;

/** A command's output, as UTF-8 text or as bytes. */
public final class Stdout extends PrintWriter {
    private final OutputStream bytes;

    public Stdout(OutputStream bytes) {
        super(bytes, false, UTF_8);
        this.bytes = bytes;
    }

    /** Returns the stream, with all the text so far written to it. */
    public OutputStream bytes() {
        flush();
        return bytes;
    }
}
