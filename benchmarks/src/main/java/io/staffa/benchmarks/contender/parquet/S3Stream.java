package io.staffa.benchmarks.contender.parquet;

import io.staffa.benchmarks.contender.parquet.S3InputFile.Block;
import io.staffa.benchmarks.contender.parquet.S3InputFile.Range;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.io.ParquetFileRange;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** What parquet-java reads an {@link S3InputFile} through. Vectored reads copy nothing. */
final class S3Stream extends SeekableInputStream {
    private final S3InputFile file;
    /** Spares a search for each byte of a footer or an index. */
    private @Nullable Block current;

    private long position;

    S3Stream(S3InputFile file) {
        this.file = file;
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
    public int read() {
        return position < file.getLength() ? Byte.toUnsignedInt(next(1).get()) : -1;
    }

    @Override
    public int read(byte[] bytes, int start, int length) {
        return read(ByteBuffer.wrap(bytes, start, length));
    }

    @Override
    public int read(ByteBuffer buffer) {
        if (position >= file.getLength()) {
            return -1;
        }
        int count = (int) Math.min(buffer.remaining(), file.getLength() - position);
        buffer.put(next(count));
        return count;
    }

    @Override
    public void readFully(byte[] bytes) {
        readFully(ByteBuffer.wrap(bytes));
    }

    @Override
    public void readFully(byte[] bytes, int start, int length) {
        readFully(ByteBuffer.wrap(bytes, start, length));
    }

    @Override
    public void readFully(ByteBuffer buffer) {
        buffer.put(next(buffer.remaining()));
    }

    @Override
    public boolean readVectoredAvailable(ByteBufferAllocator allocator) {
        return true;
    }

    @Override
    public void readVectored(List<ParquetFileRange> ranges, ByteBufferAllocator allocator) {
        file.request(ranges.stream().map(S3Stream::rangeOf), S3InputFile.LOOKUP_PART_BYTES);
        for (ParquetFileRange wanted : ranges) {
            wanted.setDataReadFuture(file.block(rangeOf(wanted)).slice(rangeOf(wanted)));
        }
    }

    private static Range rangeOf(ParquetFileRange range) {
        return Range.of(range.getOffset(), range.getLength());
    }

    private ByteBuffer next(int count) {
        Range range = Range.of(position, count);
        if (current == null || !current.range().contains(range)) {
            current = file.blockWithReadAhead(range);
        }
        position += count;
        return ByteBuffer.wrap(
                current.bytes().join(), (int) (range.start() - current.range().start()), count);
    }
}
