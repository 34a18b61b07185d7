package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** A file's bytes, handed out as checked blocks. It remembers the blocks, and the features that they used. */
final class Blocks {
    private static final byte[] MAGIC = {(byte) 0x89, 0x53, 0x54, 0x41, 0x46, 0x46, 0x41, 0x0A};

    final Set<String> features = new TreeSet<>();
    private final byte[] file;
    private final Map<Long, Long> lengths = new TreeMap<>();
    private long bytesRead;

    Blocks(byte[] file) {
        this.file = file;
        require(Arrays.equals(file, 0, 8, MAGIC, 0, 8), "a file starts with the magic");
        require(Arrays.equals(file, file.length - 8, file.length, MAGIC, 0, 8), "a file ends with the magic");
    }

    Cursor at(long offset, long length) {
        Cursor block = new Cursor(Arrays.copyOfRange(file, (int) offset, (int) (offset + length)));
        byte[] content = block.take(length - 4);
        CRC32C checksum = new CRC32C();
        checksum.update(content);
        require(checksum.getValue() == block.u32(), "a block ends with its checksum");
        if (lengths.put(offset, length) == null) {
            bytesRead += length;
        }
        return new Cursor(content);
    }

    /** Returns the bytes of the distinct blocks so far. */
    long bytesRead() {
        return bytesRead;
    }

    long fingerprint(long footerOffset) {
        CRC32 checksum = new CRC32();
        checksum.update(file, 8, (int) footerOffset - 8);
        return checksum.getValue();
    }

    /** Proves that the reader has passed over nothing. */
    void requireAllRead() {
        long next = 8;
        for (var block : lengths.entrySet()) {
            require(block.getKey() == next, "byte " + next + " lies in exactly one block");
            next += block.getValue();
        }
        require(next == file.length - 8, "blocks reach the last magic");
    }
}
