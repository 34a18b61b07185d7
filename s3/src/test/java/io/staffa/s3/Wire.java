package io.staffa.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.s3.internal.Clients;
import io.staffa.testdata.LoopbackS3;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.s3.S3Client;

/** A storage on a new bucket, whose requests are recorded and can be made to fail. */
final class Wire implements SdkHttpClient, ExecutionInterceptor {
    static final int ATTEMPTS = 3;
    static final int ALWAYS = Integer.MAX_VALUE;

    /** The store does what was asked, and the client never hears of it. */
    static final Fault LOST_REPLY = call -> {
        bodyOf(call.call());
        throw new SocketException("Connection reset");
    };

    static final Fault LOST_REQUEST = call -> {
        throw new SocketException("Connection reset");
    };

    static final Fault CUT_BODY = call -> {
        HttpExecuteResponse reply = call.call();
        byte[] body = bodyOf(reply);
        return reply(reply.httpResponse(), new ByteArrayInputStream(body, 0, body.length / 2));
    };

    interface Fault {
        HttpExecuteResponse apply(ExecutableHttpRequest call) throws IOException;
    }

    private record Rule(Predicate<SdkHttpRequest> requests, AtomicInteger left, Fault fault) {}

    final String bucket = LoopbackS3.newBucket();
    final List<SdkHttpRequest> requests = new CopyOnWriteArrayList<>();
    final S3Client client;
    final S3Storage storage;

    private final SdkHttpClient http = Clients.http();
    private final List<Rule> rules = new CopyOnWriteArrayList<>();
    private volatile UnaryOperator<SdkHttpRequest.Builder> rewrite = request -> request;

    Wire() {
        client = Clients.builder()
                .httpClient(this)
                .overrideConfiguration(settings -> settings.addExecutionInterceptor(this)
                        .retryStrategy(retries -> retries.maxAttempts(ATTEMPTS)
                                .backoffStrategy(BackoffStrategy.retryImmediately())
                                .throttlingBackoffStrategy(BackoffStrategy.retryImmediately())))
                .build();
        storage = new S3Storage(client);
    }

    /** Refuses a request as Amazon does, with a message that quotes the credentials. */
    static Fault refusal(int status, String code) {
        String body = "<Error><Code>" + code + "</Code><Message>" + LoopbackS3.ACCESS_KEY + "</Message></Error>";
        return call -> reply(
                SdkHttpResponse.builder()
                        .statusCode(status)
                        .putHeader("x-amz-bucket-region", "eu-west-1")
                        .build(),
                new ByteArrayInputStream(body.getBytes(UTF_8)));
    }

    /** Matches a method, and some text in the path or query. */
    static Predicate<SdkHttpRequest> request(String method, String text) {
        return request -> request.method().name().equals(method)
                && request.getUri().toString().contains(text);
    }

    void fail(Predicate<SdkHttpRequest> which, int times, Fault fault) {
        rules.add(new Rule(which, new AtomicInteger(times), fault));
    }

    void mend() {
        rules.clear();
    }

    /** Changes each request before it is signed, as if the store read it so. */
    void rewrite(UnaryOperator<SdkHttpRequest.Builder> change) {
        rewrite = change;
    }

    List<SdkHttpRequest> requestsOf(Runnable step) {
        requests.clear();
        step.run();
        return List.copyOf(requests);
    }

    String bucketName() {
        return bucket.substring("s3://".length());
    }

    @Override
    public SdkHttpRequest modifyHttpRequest(Context.ModifyHttpRequest context, ExecutionAttributes attributes) {
        return rewrite.apply(context.httpRequest().toBuilder()).build();
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        requests.add(request.httpRequest());
        ExecutableHttpRequest call = http.prepareRequest(request);
        for (Rule rule : rules) {
            if (rule.requests.test(request.httpRequest()) && rule.left.getAndDecrement() > 0) {
                return new ExecutableHttpRequest() {
                    @Override
                    public HttpExecuteResponse call() throws IOException {
                        return rule.fault.apply(call);
                    }

                    @Override
                    public void abort() {
                        call.abort();
                    }
                };
            }
        }
        return call;
    }

    @Override
    public void close() {}

    private static byte[] bodyOf(HttpExecuteResponse reply) throws IOException {
        try (InputStream body = reply.responseBody().orElseGet(AbortableInputStream::createEmpty)) {
            return body.readAllBytes();
        }
    }

    private static HttpExecuteResponse reply(SdkHttpResponse head, InputStream body) {
        return HttpExecuteResponse.builder()
                .response(head)
                .responseBody(AbortableInputStream.create(body))
                .build();
    }
}
