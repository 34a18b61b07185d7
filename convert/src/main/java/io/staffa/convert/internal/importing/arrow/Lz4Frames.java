package io.staffa.convert.internal.importing.arrow;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.commons.codec.digest.XXHash32;

/**
 * Decodes LZ4 frames. pyarrow's blocks refer back to earlier ones, which lz4-java refuses, and the decoder that Arrow
 * uses takes ten times as long as all the rest of an import. Damage is a runtime exception.
 */
public final class Lz4Frames {
    private static final int MAGIC = 0x184d2204;
    private static final int HAS_BLOCK_CHECKSUMS = 0x10;
    private static final int HAS_CONTENT_SIZE = 0x08;
    private static final int HAS_CONTENT_CHECKSUM = 0x04;
    private static final int MIN_MATCH = 4;
    /** A token's half has this value if more bytes of the length follow. */
    private static final int LONG_LENGTH = 15;

    private final ByteBuffer in;
    private final byte[] out;
    private int written;

    private Lz4Frames(byte[] frames, int size) {
        in = ByteBuffer.wrap(frames).order(ByteOrder.LITTLE_ENDIAN);
        out = new byte[size];
    }

    public static boolean isFrame(byte[] bytes) {
        return bytes.length >= Integer.BYTES
                && ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt() == MAGIC;
    }

    /** Returns the content, which must be {@code size} bytes. */
    public static byte[] decode(byte[] frames, int size) {
        Lz4Frames decoder = new Lz4Frames(frames, size);
        while (decoder.written < size) {
            decoder.frame();
        }
        return decoder.out;
    }

    private void frame() {
        require(in.getInt() == MAGIC);
        int descriptor = in.position();
        int flags = in.get();
        int length = 2 + ((flags & HAS_CONTENT_SIZE) == 0 ? 0 : Long.BYTES);
        in.position(descriptor + length);
        require(in.get() == (byte) (checksum(in.array(), descriptor, length) >> Byte.SIZE));
        int first = written;
        for (int header = in.getInt(); header != 0; header = in.getInt()) {
            int start = in.position();
            int blockLength = header & Integer.MAX_VALUE;
            if (header < 0) {
                literals(blockLength);
            } else {
                block(start + blockLength);
            }
            require((flags & HAS_BLOCK_CHECKSUMS) == 0 || in.getInt() == checksum(in.array(), start, blockLength));
        }
        require((flags & HAS_CONTENT_CHECKSUM) == 0 || in.getInt() == checksum(out, first, written - first));
    }

    /** Literals and matches take turns, and literals end the block. */
    private void block(int end) {
        while (true) {
            int token = Byte.toUnsignedInt(in.get());
            literals(length(token >> 4));
            if (in.position() >= end) {
                require(in.position() == end);
                return;
            }
            int from = written - Short.toUnsignedInt(in.getShort());
            int left = length(token & LONG_LENGTH) + MIN_MATCH;
            require(from < written && left > 0);
            // A match may overlap what it writes, and then each copy doubles the stretch that repeats.
            while (left > 0) {
                int step = Math.min(left, written - from);
                System.arraycopy(out, from, out, written, step);
                written += step;
                left -= step;
            }
        }
    }

    private void literals(int length) {
        in.get(out, written, length);
        written += length;
    }

    private int length(int start) {
        int length = start;
        for (boolean more = start == LONG_LENGTH; more; ) {
            int next = Byte.toUnsignedInt(in.get());
            length = Math.addExact(length, next);
            more = next == 0xff;
        }
        return length;
    }

    private static int checksum(byte[] bytes, int from, int length) {
        XXHash32 hash = new XXHash32();
        hash.update(bytes, from, length);
        return (int) hash.getValue();
    }

    private static void require(boolean sound) {
        if (!sound) {
            throw new IllegalArgumentException("an LZ4 frame is broken");
        }
    }
}
