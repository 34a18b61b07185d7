package io.staffa.benchmarks.remote;

import io.staffa.benchmarks.run.Rounds;
import java.util.stream.IntStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * What server and client manage together with no network between them. It must be well beyond the network's limits.
 *
 * @param requestMillis the time of one small request
 * @param requestsPerSecond small requests, on every core
 * @param bandwidth in MB/s, in large requests on every core
 */
record ServerSpeed(double requestMillis, double requestsPerSecond, double bandwidth) {
    private static final String KEY = "zeros";
    private static final int LARGE_BYTES = 2 << 20;
    private static final int SMALL_BYTES = 4 << 10;
    private static final int REQUESTS = 32;
    /** The SDK and the server have much code to compile, and every later measurement gains from that. */
    private static final int WARM_UP_STRETCH = 16;

    static ServerSpeed measure(S3Client client, double roundSeconds) throws Exception {
        try (Bucket bucket = Bucket.create(client)) {
            client.putObject(
                    request -> request.bucket(bucket.name()).key(KEY), RequestBody.fromBytes(new byte[LARGE_BYTES]));
            double manySmall = millis(bucket, REQUESTS, SMALL_BYTES, WARM_UP_STRETCH * roundSeconds);
            return new ServerSpeed(
                    millis(bucket, 1, SMALL_BYTES, roundSeconds),
                    REQUESTS * 1e3 / manySmall,
                    REQUESTS * (LARGE_BYTES / 1e3) / millis(bucket, REQUESTS, LARGE_BYTES, roundSeconds));
        }
    }

    private static double millis(Bucket bucket, int requests, int bytes, double roundSeconds) throws Exception {
        return Rounds.medianMillis(
                roundSeconds,
                () -> Rounds.millis(
                        () -> IntStream.range(0, requests).parallel().forEach(request -> get(bucket, bytes))));
    }

    private static void get(Bucket bucket, int bytes) {
        bucket.client()
                .getObject(
                        request -> request.bucket(bucket.name()).key(KEY).range("bytes=0-" + (bytes - 1)),
                        (reply, body) -> body.readNBytes(new byte[bytes], 0, bytes));
    }
}
