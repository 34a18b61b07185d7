package io.staffa.hadoop;

import io.staffa.format.storage.Storage;
import io.staffa.testdata.LoopbackS3a;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;

/** A new bucket behind S3A, whose requests are recorded and can be meddled with. Settings count until its first use. */
final class S3aBucket implements AutoCloseable {
    private static final Map<String, S3aBucket> BY_NAME = new ConcurrentHashMap<>();

    final String root = LoopbackS3a.newBucket();
    final Configuration settings = new Configuration();
    final Storage storage = new HadoopStorage(settings);

    private final List<SdkHttpRequest> requests = new CopyOnWriteArrayList<>();
    private volatile Consumer<SdkHttpRequest> listener = request -> {};
    private volatile boolean dropsConditions;
    private volatile Predicate<SdkHttpRequest> failed = request -> false;
    private volatile int failure;

    /** S3A makes one for each bucket. */
    public static final class Tap implements ExecutionInterceptor {
        @Override
        public SdkRequest modifyRequest(Context.ModifyRequest context, ExecutionAttributes attributes) {
            // S3A gives the header as an override.
            return bucketOf(context).dropsConditions && context.request() instanceof PutObjectRequest put
                    ? put.toBuilder().overrideConfiguration(none -> {}).build()
                    : context.request();
        }

        @Override
        public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
            bucketOf(context).requests.add(context.httpRequest());
            bucketOf(context).listener.accept(context.httpRequest());
        }

        @Override
        public SdkHttpResponse modifyHttpResponse(Context.ModifyHttpResponse context, ExecutionAttributes attributes) {
            S3aBucket bucket = bucketOf(context);
            return bucket.failed.test(context.httpRequest())
                    ? context.httpResponse().toBuilder()
                            .statusCode(bucket.failure)
                            .build()
                    : context.httpResponse();
        }

        private static S3aBucket bucketOf(Context.BeforeExecution context) {
            return BY_NAME.get(
                    context.request().getValueForField("Bucket", String.class).orElseThrow());
        }
    }

    S3aBucket() {
        LoopbackS3a.settings().forEach(settings::set);
        settings.set("fs.s3a.audit.execution.interceptors", Tap.class.getName());
        settings.set("fs.s3a.input.stream.type", "classic");
        settings.set("fs.s3a.multipart.size", "5M");
        settings.setInt("fs.s3a.attempts.maximum", 1);
        settings.setInt("fs.s3a.retry.limit", 2);
        BY_NAME.put(URI.create(root).getHost(), this);
    }

    /** Matches a method, and some text in the path or query. */
    static Predicate<SdkHttpRequest> request(String method, String text) {
        return request -> request.method().name().equals(method)
                && request.getUri().toString().contains(text);
    }

    /** Matches only so often. */
    static Predicate<SdkHttpRequest> first(int times, Predicate<SdkHttpRequest> which) {
        AtomicInteger left = new AtomicInteger(times);
        return which.and(request -> left.getAndDecrement() > 0);
    }

    /** The store does what was asked, and the client gets this status in place of its reply. */
    void answer(Predicate<SdkHttpRequest> which, int status) {
        failure = status;
        failed = which;
    }

    /** Makes the store seem to ignore If-None-Match. */
    void dropConditions() {
        dropsConditions = true;
    }

    /** Runs a step before some requests are sent. */
    void before(Predicate<SdkHttpRequest> which, Runnable step) {
        listener = request -> {
            if (which.test(request)) {
                step.run();
            }
        };
    }

    /** Returns the requests since the last call. */
    List<SdkHttpRequest> takeRequests() {
        List<SdkHttpRequest> taken = List.copyOf(requests);
        requests.clear();
        return taken;
    }

    @Override
    public void close() throws IOException {
        FileSystem.get(URI.create(root), settings).close();
    }
}
