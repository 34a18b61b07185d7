package io.staffa.benchmarks.contender.parquet;

import java.io.EOFException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;

/**
 * An object whose ranges are merged and fetched side by side, as S3A's vectored reads are. Unlike there, long ranges are
 * split over connections, and ranges can be asked for before parquet-java wants them. Thread-safe.
 */
final class S3InputFile implements InputFile {
    /** A connection takes about as long for a part of this size as a request takes to start. */
    static final int SCAN_PART_BYTES = 2 << 20;
    /** With few bytes to fetch, more connections end sooner. */
    static final int LOOKUP_PART_BYTES = 512 << 10;

    private static final int MERGE_GAP = 128 << 10;
    private static final int READ_AHEAD = 128 << 10;
    private static final Executor REQUESTS = Tasks.pool(64);
    /** Enough to fill the network. With more, the ranges that are wanted first would only come later. */
    private static final Semaphore BYTES_IN_FLIGHT = new Semaphore(32 << 20, true);

    private final S3Client client;
    private final String bucket;
    private final String key;
    private final long length;
    private final List<Block> blocks = new ArrayList<>();

    record Range(long start, long end) {
        static Range of(long start, long length) {
            return new Range(start, start + length);
        }

        int length() {
            return Math.toIntExact(end - start);
        }

        boolean contains(Range other) {
            return start <= other.start && other.end <= end;
        }
    }

    /** Bytes that have come, or are on their way. */
    record Block(Range range, CompletableFuture<byte[]> bytes) {
        CompletableFuture<ByteBuffer> slice(Range part) {
            return bytes.thenApply(all -> ByteBuffer.wrap(all, (int) (part.start - range.start), part.length())
                    .slice());
        }
    }

    /** Fetches the object's last bytes, and with them its length. */
    S3InputFile(S3Client client, String bucket, String key, int tailBytes) {
        this.client = client;
        this.bucket = bucket;
        this.key = key;
        Block tail = client.getObject(get("-" + tailBytes), (reply, body) -> {
            long end = Long.parseLong(reply.contentRange().replaceFirst(".*/", ""));
            byte[] bytes = new byte[Math.toIntExact(reply.contentLength())];
            requireAll(body.readNBytes(bytes, 0, bytes.length), bytes.length);
            return new Block(new Range(end - bytes.length, end), CompletableFuture.completedFuture(bytes));
        });
        length = tail.range.end;
        blocks.add(tail);
    }

    @Override
    public long getLength() {
        return length;
    }

    @Override
    public SeekableInputStream newStream() {
        return new S3Stream(this);
    }

    /** Starts to fetch those of the ranges that are not held yet. */
    synchronized void request(Stream<Range> ranges, int partBytes) {
        List<Range> merged = new ArrayList<>();
        ranges.filter(range -> held(range).isEmpty())
                .sorted(Comparator.comparingLong(Range::start))
                .forEach(range -> {
                    int last = merged.size() - 1;
                    if (last >= 0 && range.start - merged.get(last).end <= MERGE_GAP) {
                        merged.set(last, new Range(merged.get(last).start, Math.max(merged.get(last).end, range.end)));
                    } else {
                        merged.add(range);
                    }
                });
        merged.forEach(range -> blocks.add(fetch(range, partBytes)));
    }

    /** Returns a block that has all of a range, which is fetched if none has. */
    synchronized Block block(Range range) {
        request(Stream.of(range), LOOKUP_PART_BYTES);
        return held(range).orElseThrow();
    }

    /** As {@link #block}, for a stream's small reads, of which S3A fetches a longer stretch. */
    synchronized Block blockWithReadAhead(Range range) {
        return held(range)
                .orElseGet(() ->
                        block(new Range(range.start, Math.max(range.end, Math.min(length, range.start + READ_AHEAD)))));
    }

    /** Drops the blocks that start within a range. */
    synchronized void forget(Range range) {
        blocks.removeIf(block -> range.contains(Range.of(block.range.start, 1)));
    }

    private Optional<Block> held(Range range) {
        return blocks.stream().filter(block -> block.range.contains(range)).findFirst();
    }

    private Block fetch(Range range, int partBytes) {
        byte[] bytes = new byte[range.length()];
        CompletableFuture<?>[] parts =
                new CompletableFuture<?>[Math.max(1, Math.round((float) bytes.length / partBytes))];
        for (int part = 0; part < parts.length; part++) {
            int from = (int) ((long) bytes.length * part / parts.length);
            int to = (int) ((long) bytes.length * (part + 1) / parts.length);
            parts[part] = CompletableFuture.runAsync(() -> read(range.start + from, bytes, from, to - from), REQUESTS);
        }
        return new Block(range, CompletableFuture.allOf(parts).thenApply(done -> bytes));
    }

    private void read(long position, byte[] bytes, int offset, int count) {
        BYTES_IN_FLIGHT.acquireUninterruptibly(count);
        try {
            client.getObject(get(position + "-" + (position + count - 1)), (reply, body) -> {
                requireAll(body.readNBytes(bytes, offset, count), count);
                return reply;
            });
        } finally {
            BYTES_IN_FLIGHT.release(count);
        }
    }

    private GetObjectRequest get(String range) {
        return GetObjectRequest.builder()
                .bucket(bucket)
                .key(key)
                .range("bytes=" + range)
                .build();
    }

    private void requireAll(int received, int expected) throws EOFException {
        if (received < expected) {
            throw new EOFException("A range of " + key + " was cut short");
        }
    }
}
