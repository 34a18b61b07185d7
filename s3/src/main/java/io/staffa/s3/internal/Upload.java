package io.staffa.s3.internal;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage.IfExists;
import java.io.ByteArrayInputStream;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/** Sends one object, whole or in parts, and finds out whether it arrived. */
final class Upload {
    private static final long LEAST_PART_BYTES = 8 << 20;
    private static final int MOST_PARTS = 10_000;
    private static final int PARTS_AT_ONCE = 4;
    private static final int MOST_CONFLICTS = 5;
    private static final long CONFLICT_PAUSE_MILLIS = 25;
    private static final String TOKEN = "staffa-token";
    private static final String CONTENT_TYPE = "application/octet-stream";

    private final S3Client client;
    private final ObjectName name;
    private final Spool content;
    private final boolean inParts;
    private final @Nullable String ifNoneMatch;

    /** Stored with the object, to tell it from another writer's with the same bytes. */
    private final String token = UUID.randomUUID().toString();

    private boolean mayHaveArrived;

    Upload(S3Client client, ObjectName name, IfExists ifExists, Spool content) {
        this.client = client;
        this.name = name;
        this.content = content;
        // The probe vouches for the condition only on a single PUT.
        this.inParts = content.length() > LEAST_PART_BYTES && ifExists != IfExists.CLAIM;
        this.ifNoneMatch = ifExists == IfExists.REPLACE ? null : "*";
    }

    void run() {
        for (int conflicts = 0; ; conflicts++) {
            try {
                if (inParts) {
                    sendParts();
                } else {
                    sendWhole();
                }
                return;
            } catch (RuntimeException e) {
                // If a reply is lost, the SDK's next attempt is refused because of its own first one.
                Optional<HeadObjectResponse> stored = mayHaveArrived ? storedAfter(e) : Optional.empty();
                if (stored.filter(object -> ObjectName.hasMetadata(object, TOKEN, token))
                        .isPresent()) {
                    return;
                }
                // A store that refuses before it has read the body may seem to have only hung up.
                if (stored.isPresent() && ifNoneMatch != null) {
                    throw Failures.of("write", name, Failures.TAKEN);
                }
                // Amazon answers so while another write to the key is under way, which may yet fail.
                if (!Failures.hasStatus(e, HttpURLConnection.HTTP_CONFLICT) || conflicts == MOST_CONFLICTS) {
                    throw Failures.of("write", name, e);
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(CONFLICT_PAUSE_MILLIS << conflicts));
            }
        }
    }

    private Optional<HeadObjectResponse> storedAfter(RuntimeException failure) {
        try {
            return name.head(client);
        } catch (SdkException e) {
            if (Failures.hasStatus(failure, HttpURLConnection.HTTP_FORBIDDEN)) {
                return Optional.empty();
            }
            throw new StaffaException(
                    Failures.of("confirm the write of", name, e).getMessage() + ". It may have been written",
                    Failures.harmless(failure));
        }
    }

    private void sendWhole() {
        RequestBody body = body(0, content.length());
        mayHaveArrived = true;
        client.putObject(
                request -> request.bucket(name.bucket())
                        .key(name.key())
                        .metadata(Map.of(TOKEN, token))
                        .ifNoneMatch(ifNoneMatch),
                body);
    }

    private void sendParts() {
        String id = client.createMultipartUpload(request -> request.bucket(name.bucket())
                        .key(name.key())
                        .contentType(CONTENT_TYPE)
                        .metadata(Map.of(TOKEN, token)))
                .uploadId();
        try {
            List<CompletedPart> parts = sendEachPart(id);
            mayHaveArrived = true;
            client.completeMultipartUpload(request -> request.bucket(name.bucket())
                    .key(name.key())
                    .uploadId(id)
                    .multipartUpload(upload -> upload.parts(parts))
                    .ifNoneMatch(ifNoneMatch));
        } catch (RuntimeException | Error e) {
            abort(id, e);
            throw e;
        }
    }

    /** Returns or fails only when no part is under way, as one that arrived after an abort could stay stored. */
    private List<CompletedPart> sendEachPart(String id) {
        long partBytes = Math.max(LEAST_PART_BYTES, content.length() / MOST_PARTS + 1);
        ExecutorService threads =
                Executors.newFixedThreadPool(PARTS_AT_ONCE, task -> new Thread(task, "staffa-upload"));
        List<CompletableFuture<CompletedPart>> parts = new ArrayList<>();
        AtomicBoolean givenUp = new AtomicBoolean();
        try {
            for (long position = 0; position < content.length(); position += partBytes) {
                long from = position;
                int number = parts.size() + 1;
                parts.add(CompletableFuture.supplyAsync(
                        () -> {
                            if (givenUp.get()) {
                                throw new CancellationException();
                            }
                            return sendPart(id, number, body(from, Math.min(partBytes, content.length() - from)));
                        },
                        threads));
            }
            List<CompletedPart> sent = new ArrayList<>();
            for (Future<CompletedPart> part : parts) {
                sent.add(part.get());
            }
            return sent;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw AbortedException.create("The upload was interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } finally {
            givenUp.set(true);
            threads.shutdown();
            CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new))
                    .exceptionally(reportedAbove -> null)
                    .join();
        }
    }

    private CompletedPart sendPart(String id, int number, RequestBody body) {
        String eTag = client.uploadPart(
                        request -> request.bucket(name.bucket())
                                .key(name.key())
                                .uploadId(id)
                                .partNumber(number),
                        body)
                .eTag();
        return CompletedPart.builder().partNumber(number).eTag(eTag).build();
    }

    private void abort(String id, Throwable failure) {
        try {
            Interrupts.setAsideFor(() -> client.abortMultipartUpload(
                    request -> request.bucket(name.bucket()).key(name.key()).uploadId(id)));
        } catch (SdkException e) {
            failure.addSuppressed(e);
        }
    }

    private RequestBody body(long position, long length) {
        byte[] bytes = new byte[Math.toIntExact(length)];
        content.read(position, bytes, 0, bytes.length);
        // RequestBody.fromBytes would make a copy.
        return RequestBody.fromContentProvider(() -> new ByteArrayInputStream(bytes), length, CONTENT_TYPE);
    }
}
