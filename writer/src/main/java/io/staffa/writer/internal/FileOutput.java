package io.staffa.writer.internal;

import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.file.Trailer;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.storage.OutputFile;

/** A file being written front to back, which knows its position and gathers small writes. */
public final class FileOutput implements IndexOutput, AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;

    private final OutputFile file;
    private final ByteWriter buffer = new ByteWriter();
    private long flushed;

    FileOutput(OutputFile file) {
        this.file = file;
        Trailer.writeMagic(buffer);
    }

    public long position() {
        return flushed + buffer.size();
    }

    public void write(ByteWriter bytes) {
        if (buffer.size() + bytes.size() > BUFFER_BYTES) {
            flush();
        }
        if (bytes.size() > BUFFER_BYTES) {
            send(bytes);
        } else {
            buffer.writeBytes(bytes);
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
        send(buffer);
        buffer.truncate(0);
    }

    private void send(ByteWriter bytes) {
        file.write(bytes.array(), 0, bytes.size());
        flushed += bytes.size();
    }

    @Override
    public void close() {
        file.close();
    }
}
