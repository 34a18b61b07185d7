package io.staffa.benchmarks.contender.orc;

import io.staffa.benchmarks.contender.ReadCounter;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** The local file system, with streams that count their reads. A vectored read counts once for each range. */
final class CountedFileSystem extends RawLocalFileSystem {
    private final ReadCounter counter;

    CountedFileSystem(ReadCounter counter) {
        this.counter = counter;
    }

    @Override
    public FSDataInputStream open(Path file, int bufferSize) throws IOException {
        FSDataInputStream in = super.open(file, bufferSize);
        return new FSDataInputStream(new FSInputStream() {
            @Override
            public void seek(long position) throws IOException {
                in.seek(position);
            }

            @Override
            public long getPos() throws IOException {
                return in.getPos();
            }

            @Override
            public boolean seekToNewSource(long position) {
                return false;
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
            public int read(long position, byte[] bytes, int start, int length) throws IOException {
                return counter.count(in.read(position, bytes, start, length));
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        });
    }
}
