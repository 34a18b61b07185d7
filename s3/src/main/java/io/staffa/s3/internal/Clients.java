package io.staffa.s3.internal;

import java.time.Duration;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;

/** Sets up the SDK's client. */
public final class Clients {
    private static final int MOST_CONCURRENT_READS = 64;

    /** As long as the SDK waits for a byte of a reply. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Clients() {}

    public static S3Client fromSettings() {
        return builder().httpClient(http()).build();
    }

    public static S3ClientBuilder builder() {
        S3EndpointProvider endpoints = S3EndpointProvider.defaultProvider();
        return S3Client.builder()
                // Every body is in memory, and several stores misread one that is signed in chunks.
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
                // Few stores other than Amazon's have a host name for each bucket.
                .endpointProvider(call -> endpoints.resolveEndpoint(
                        call.endpoint() == null
                                ? call
                                : call.toBuilder().forcePathStyle(true).build()));
    }

    /** Returns a client on the JDK's connections, which holds nothing that needs closing. */
    public static SdkHttpClient http() {
        // The JDK keeps only 5 idle connections to a host, and has no other setting for that.
        System.getProperties().putIfAbsent("http.maxConnections", String.valueOf(MOST_CONCURRENT_READS));
        return new StallGuard(UrlConnectionHttpClient.create(), PATIENCE);
    }
}
