package io.staffa.writer.internal;

import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.file.Trailer;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.storage.OutputFile;
import java.util.zip.CRC32;

/** A file being written front to back, which knows its position and writes in large, aligned pieces. */
public final class FileOutput implements IndexOutput, AutoCloseable {
    /** Linux caches aligned writes of this size in huge pages, which are then faster to read from. */
    private static final int BUFFER_BYTES = 2 << 20;

    private final OutputFile file;
    private final ByteWriter buffer = new ByteWriter();
    /** Not CRC32C: that of blocks which each end with their own depends on their lengths alone. */
    private final CRC32 content = new CRC32();

    private long flushed;

    FileOutput(OutputFile file) {
        this.file = file;
        Trailer.writeMagic(buffer);
    }

    public long position() {
        return flushed + buffer.size();
    }

    /** Returns the CRC-32 of everything after the magic. */
    long fingerprint() {
        return content.getValue();
    }

    public void write(ByteWriter bytes) {
        content.update(bytes.array(), 0, bytes.size());
        for (int done = 0; done < bytes.size(); ) {
            int length = Math.min(bytes.size() - done, BUFFER_BYTES - buffer.size());
            buffer.writeBytes(bytes.array(), done, length);
            done += length;
            if (buffer.size() == BUFFER_BYTES) {
                flush();
            }
        }
    }

    @Override
    public long append(ByteWriter blocks) {
        long offset = position();
        write(blocks);
        return offset;
    }

    OutputFile finish(ByteWriter footer) {
        Trailer.write(appendBlock(footer).length(), buffer);
        flush();
        return file;
    }

    private void flush() {
        file.write(buffer.array(), 0, buffer.size());
        flushed += buffer.size();
        buffer.truncate(0);
    }

    @Override
    public void close() {
        file.close();
    }
}
