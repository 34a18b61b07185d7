package io.staffa.tools.internal;

import java.io.IOException;
import java.io.OutputStream;

/** A stream whose failures stop the command. They are unchecked, as a {@code PrintWriter} swallows the others. */
public final class StrictOutput extends OutputStream {
    /** A write that failed. */
    public static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Failure(IOException cause) {
            super(cause.getMessage(), cause);
        }

        /** Returns whether the reader of a pipe has had enough, as {@code head} does. Java has no type for that. */
        public boolean isClosedPipe() {
            return "Broken pipe".equals(getMessage());
        }
    }

    private final OutputStream target;

    /** Wraps a stream, which is never closed. */
    public StrictOutput(OutputStream target) {
        this.target = target;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            target.write(bytes, offset, length);
        } catch (IOException e) {
            throw new Failure(e);
        }
    }

    @Override
    public void flush() {
        try {
            target.flush();
        } catch (IOException e) {
            throw new Failure(e);
        }
    }
}
