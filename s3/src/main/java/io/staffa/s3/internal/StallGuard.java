package io.staffa.s3.internal;

import java.io.FilterInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;

/** Breaks off a request whose body the store has stopped taking, so that it is retried. The JDK times only reads. */
public record StallGuard(SdkHttpClient http, Duration patience) implements SdkHttpClient {
    private static final ScheduledThreadPoolExecutor WATCH = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "staffa-upload-watch");
        thread.setDaemon(true);
        return thread;
    });

    static {
        WATCH.setRemoveOnCancelPolicy(true);
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        ContentStreamProvider body = request.contentStreamProvider().orElse(null);
        if (body == null) {
            return http.prepareRequest(request);
        }
        AtomicBoolean hasMoved = new AtomicBoolean(true);
        ExecutableHttpRequest watched = http.prepareRequest(HttpExecuteRequest.builder()
                .request(request.httpRequest())
                .contentStreamProvider(() -> new FilterInputStream(body.newStream()) {
                    @Override
                    public int read(byte[] buffer, int offset, int length) throws IOException {
                        hasMoved.set(true);
                        return super.read(buffer, offset, length);
                    }
                })
                .build());
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                ScheduledFuture<?> watch = WATCH.scheduleWithFixedDelay(
                        () -> {
                            if (!hasMoved.getAndSet(false)) {
                                watched.abort();
                            }
                        },
                        patience.toMillis(),
                        patience.toMillis(),
                        TimeUnit.MILLISECONDS);
                try {
                    return watched.call();
                } finally {
                    watch.cancel(false);
                }
            }

            @Override
            public void abort() {
                watched.abort();
            }
        };
    }

    @Override
    public void close() {
        http.close();
    }
}
