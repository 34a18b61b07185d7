package io.staffa.benchmarks.remote;

import io.staffa.testdata.LoopbackS3;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A new bucket on the loopback server. That keeps its objects in the heap, so closing deletes them. */
record Bucket(S3Client client, String name) implements AutoCloseable {
    /** Starts the server if need be, which gives the SDK its endpoint and dummy credentials. */
    static S3Client client(SdkHttpClient http) {
        return S3Client.builder()
                .endpointOverride(URI.create(LoopbackS3.environment().get("AWS_ENDPOINT_URL")))
                .forcePathStyle(true)
                .httpClient(http)
                .build();
    }

    static Bucket create(S3Client client) {
        return new Bucket(client, LoopbackS3.newBucket().substring("s3://".length()));
    }

    /** Copies all files under a folder, and returns their size. */
    long upload(Path folder) throws IOException {
        long bytes = 0;
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String key = folder.relativize(file).toString().replace(File.separatorChar, '/');
                client.putObject(request -> request.bucket(name).key(key), file);
                bytes += Files.size(file);
            }
        }
        return bytes;
    }

    @Override
    public void close() {
        for (S3Object object :
                client.listObjectsV2Paginator(request -> request.bucket(name)).contents()) {
            client.deleteObject(request -> request.bucket(name).key(object.key()));
        }
    }
}
