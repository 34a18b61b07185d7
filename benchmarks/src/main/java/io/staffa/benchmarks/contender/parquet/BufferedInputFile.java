package io.staffa.benchmarks.contender.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/**
 * A file whose streams buffer small reads, as Hadoop's do. parquet-java parses page indexes a byte at a time, which on
 * its LocalInputFile is a system call for each byte. Pages are still read straight into their own arrays.
 */
record BufferedInputFile(InputFile file) implements InputFile {
    private static final int WINDOW_BYTES = 2048;

    @Override
    public long getLength() throws IOException {
        return file.getLength();
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
        return new BufferedStream(file.newStream(), file.getLength());
    }

    private static final class BufferedStream extends DelegatingSeekableInputStream {
        private final SeekableInputStream in;
        private final long fileLength;
        private final byte[] window = new byte[WINDOW_BYTES];
        private long windowStart;
        private long windowEnd;
        private long position;

        BufferedStream(SeekableInputStream in, long fileLength) {
            super(in);
            this.in = in;
            this.fileLength = fileLength;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void seek(long newPosition) {
            position = newPosition;
        }

        @Override
        public int read() throws IOException {
            return fillWindow() ? Byte.toUnsignedInt(window[(int) (position++ - windowStart)]) : -1;
        }

        @Override
        public int read(byte[] bytes, int start, int length) throws IOException {
            if (!fillWindow()) {
                return -1;
            }
            int count = (int) Math.min(length, windowEnd - position);
            System.arraycopy(window, (int) (position - windowStart), bytes, start, count);
            position += count;
            return count;
        }

        @Override
        public int read(ByteBuffer buffer) throws IOException {
            in.seek(position);
            int count = in.read(buffer);
            position += Math.max(0, count);
            return count;
        }

        @Override
        public void readFully(byte[] bytes) throws IOException {
            readFully(bytes, 0, bytes.length);
        }

        @Override
        public void readFully(byte[] bytes, int start, int length) throws IOException {
            in.seek(position);
            in.readFully(bytes, start, length);
            position += length;
        }

        @Override
        public void readFully(ByteBuffer buffer) throws IOException {
            in.seek(position);
            position += buffer.remaining();
            in.readFully(buffer);
        }

        /** Makes the window hold the next byte, and returns whether there is one. */
        private boolean fillWindow() throws IOException {
            if (position >= fileLength) {
                return false;
            }
            if (position < windowStart || position >= windowEnd) {
                int count = (int) Math.min(window.length, fileLength - position);
                in.seek(position);
                // Not read(), which LocalInputFile also does a byte at a time.
                in.readFully(window, 0, count);
                windowStart = position;
                windowEnd = position + count;
            }
            return true;
        }
    }
}
