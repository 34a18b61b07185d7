package io.staffa.benchmarks.contender.parquet;

import io.staffa.benchmarks.contender.ReadCounter;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** A file whose streams count their reads. */
record CountedInputFile(InputFile file, ReadCounter counter) implements InputFile {
    @Override
    public long getLength() throws IOException {
        return file.getLength();
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
        SeekableInputStream in = file.newStream();
        return new DelegatingSeekableInputStream(in) {
            @Override
            public long getPos() throws IOException {
                return in.getPos();
            }

            @Override
            public void seek(long position) throws IOException {
                in.seek(position);
            }

            @Override
            public int read() throws IOException {
                return counter.countByte(in.read());
            }

            @Override
            public int read(byte[] bytes, int start, int length) throws IOException {
                return counter.count(in.read(bytes, start, length));
            }

            @Override
            public int read(ByteBuffer buffer) throws IOException {
                return counter.count(in.read(buffer));
            }

            @Override
            public void readFully(byte[] bytes) throws IOException {
                readFully(bytes, 0, bytes.length);
            }

            @Override
            public void readFully(byte[] bytes, int start, int length) throws IOException {
                counter.count(length);
                in.readFully(bytes, start, length);
            }

            @Override
            public void readFully(ByteBuffer buffer) throws IOException {
                counter.count(buffer.remaining());
                in.readFully(buffer);
            }
        };
    }
}
