package io.staffa.s3.internal;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** One version of an object. Opening it fetches its end, where a footer lies, and with that its length and ETag. */
public final class S3Input implements InputFile {
    private static final int TAIL_BYTES = 256 << 10;

    /** A connection carries more than this in the time that one more request takes. */
    private static final int MERGE_GAP = 256 << 10;

    private static final int RANGE_NOT_SATISFIABLE = 416;

    private final S3Client client;
    private final ObjectName name;
    private final Tail tail;

    private record Tail(
            long position, byte[] bytes, @Nullable String eTag) {}

    public S3Input(S3Client client, ObjectName name) {
        this.client = client;
        this.name = name;
        if (name.isBucket()) {
            throw Failures.of("read", name, "it is a folder");
        }
        this.tail = fetchTail();
    }

    @Override
    public String location() {
        return name.toString();
    }

    @Override
    public long length() {
        return tail.position + tail.bytes.length;
    }

    @Override
    public void read(long position, byte[] buffer, int offset, int count) {
        requireWithin(position, count);
        int beforeTail = (int) Math.min(count, Math.max(0, tail.position - position));
        if (beforeTail > 0) {
            fetch(position, buffer, offset, beforeTail);
        }
        if (beforeTail < count) {
            int from = (int) (position + beforeTail - tail.position);
            System.arraycopy(tail.bytes, from, buffer, offset + beforeTail, count - beforeTail);
        }
    }

    @Override
    public int mergeGap() {
        return MERGE_GAP;
    }

    /** No connection is held between reads. */
    @Override
    public void close() {}

    private Tail fetchTail() {
        try {
            return client.getObject(get("-" + TAIL_BYTES).build(), (reply, body) -> {
                String range = reply.contentRange();
                long length =
                        range == null ? reply.contentLength() : Long.parseLong(range.substring(range.indexOf('/') + 1));
                byte[] bytes = new byte[(int) Math.min(length, TAIL_BYTES)];
                if (bytes.length < length) {
                    requireRange(reply, body, length - bytes.length);
                }
                receive(body, bytes, 0, bytes.length);
                return new Tail(length - bytes.length, bytes, reply.eTag());
            });
        } catch (S3Exception e) {
            if (e.statusCode() == RANGE_NOT_SATISFIABLE) {
                // Only an empty object has no last bytes.
                return new Tail(0, new byte[0], null);
            }
            throw e;
        }
    }

    private void fetch(long position, byte[] buffer, int offset, int count) {
        GetObjectRequest request =
                get(position + "-" + (position + count - 1)).ifMatch(tail.eTag).build();
        try {
            client.getObject(request, (reply, body) -> {
                // The store may have ignored the condition.
                if (!Objects.equals(reply.eTag(), tail.eTag)) {
                    body.abort();
                    throw replaced();
                }
                requireRange(reply, body, position);
                receive(body, buffer, offset, count);
                return reply;
            });
        } catch (RuntimeException e) {
            throw Failures.hasStatus(e, HttpURLConnection.HTTP_PRECON_FAILED)
                            || Failures.hasStatus(e, RANGE_NOT_SATISFIABLE)
                    ? replaced()
                    : Failures.of("read", name, e);
        }
    }

    private GetObjectRequest.Builder get(String range) {
        return GetObjectRequest.builder().bucket(name.bucket()).key(name.key()).range("bytes=" + range);
    }

    private void requireRange(GetObjectResponse reply, AbortableInputStream body, long position) {
        if (!String.valueOf(reply.contentRange()).startsWith("bytes " + position + "-")) {
            body.abort();
            throw Failures.of("read", name, "the store does not honour the Range header");
        }
    }

    /** The SDK repeats the request for a broken body, as often as for any other fault, if it is told to. */
    private static void receive(AbortableInputStream body, byte[] buffer, int offset, int count) {
        try {
            if (body.readNBytes(buffer, offset, count) < count) {
                throw new EOFException("its reply was cut short");
            }
        } catch (IOException e) {
            throw RetryableException.create("The body broke off", e);
        }
    }

    private StaffaException replaced() {
        return Failures.of("read", name, "it was replaced after it was opened");
    }
}
