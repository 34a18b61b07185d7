package io.staffa.s3.internal;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bytes of an unpublished object: in memory while they are few, and then in a file that only its owner can read. */
final class Spool implements AutoCloseable {
    private static final int MOST_IN_MEMORY = 1 << 20;

    /** The JDK passes each call's bytes through a native buffer of their size, which the thread then keeps. */
    private static final int MOST_BYTES_PER_CALL = 256 << 10;

    private final ObjectName name;
    private byte[] memory = new byte[0];
    private @Nullable FileChannel file;
    private long length;

    Spool(ObjectName name) {
        this.name = name;
    }

    long length() {
        return length;
    }

    void append(byte[] bytes, int offset, int count) {
        if (length + count <= MOST_IN_MEMORY) {
            if (length + count > memory.length) {
                memory = Arrays.copyOf(memory, (int) Math.min(MOST_IN_MEMORY, 2 * (length + count)));
            }
            System.arraycopy(bytes, offset, memory, (int) length, count);
        } else {
            try {
                if (file == null) {
                    // On Unix this removes the name at once, so even a killed process leaves nothing.
                    file = FileChannel.open(
                            Files.createTempFile("staffa-upload-", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
                    write(file, memory, 0, (int) length);
                    memory = new byte[0];
                }
                write(file, bytes, offset, count);
            } catch (IOException e) {
                throw failure(e);
            }
        }
        length += count;
    }

    /** Any threads may call this once the last byte is appended. */
    void read(long position, byte[] buffer, int offset, int count) {
        if (file == null) {
            System.arraycopy(memory, (int) position, buffer, offset, count);
            return;
        }
        try {
            for (int done = 0; done < count; ) {
                int read = file.read(slice(buffer, offset + done, count - done), position + done);
                if (read < 0) {
                    throw new EOFException();
                }
                done += read;
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Returns the bytes as a file, which can be read until the spool is closed. */
    InputFile asInput() {
        return new InputFile() {
            @Override
            public String location() {
                return name.toString();
            }

            @Override
            public long length() {
                return length;
            }

            @Override
            public void read(long position, byte[] buffer, int offset, int count) {
                requireWithin(position, count);
                Spool.this.read(position, buffer, offset, count);
            }

            @Override
            public int mergeGap() {
                return 0;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static void write(FileChannel file, byte[] bytes, int offset, int count) throws IOException {
        for (int done = 0; done < count; ) {
            done += file.write(slice(bytes, offset + done, count - done));
        }
    }

    private static ByteBuffer slice(byte[] bytes, int offset, int count) {
        return ByteBuffer.wrap(bytes, offset, Math.min(count, MOST_BYTES_PER_CALL));
    }

    private StaffaException failure(IOException cause) {
        return new StaffaException(
                "Cannot keep " + name + " in a temporary file until it is whole: " + cause
                        + ". Name another folder for it with the system property java.io.tmpdir",
                cause);
    }
}
