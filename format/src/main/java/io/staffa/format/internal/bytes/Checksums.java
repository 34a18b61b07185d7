package io.staffa.format.internal.bytes;

import java.util.zip.CRC32C;

/** A block is some bytes followed by their CRC32C, little-endian. Every byte between the two magics is in one. */
public final class Checksums {
    public static final int BYTES = Integer.BYTES;

    private Checksums() {}

    /** Ends the block that starts at {@code start}. */
    public static void seal(ByteWriter out, int start) {
        out.writeInt(of(out.array(), start, out.size() - start));
    }

    public static boolean isIntact(byte[] bytes, int start, int blockLength) {
        int length = blockLength - BYTES;
        return length >= 0 && of(bytes, start, length) == Bytes.intAt(bytes, start + length);
    }

    public static void verify(byte[] bytes, int start, int blockLength) {
        MalformedException.check(isIntact(bytes, start, blockLength), "the checksum does not match");
    }

    private static int of(byte[] bytes, int start, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, start, length);
        return (int) checksum.getValue();
    }
}
