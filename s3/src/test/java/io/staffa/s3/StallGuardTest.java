package io.staffa.s3;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.s3.internal.StallGuard;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;

class StallGuardTest {
    @Test
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anUploadThatTheStoreStopsTakingFails() throws IOException {
        byte[] body = new byte[64 << 20];
        // The system completes the connection, and nobody reads from it.
        try (ServerSocket store = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                StallGuard http = new StallGuard(UrlConnectionHttpClient.create(), Duration.ofMillis(200))) {
            ExecutableHttpRequest put = http.prepareRequest(HttpExecuteRequest.builder()
                    .request(SdkHttpRequest.builder()
                            .method(SdkHttpMethod.PUT)
                            .uri(URI.create("http://localhost:" + store.getLocalPort() + "/bucket/key"))
                            .putHeader("Content-Length", Integer.toString(body.length))
                            .build())
                    .contentStreamProvider(() -> new ByteArrayInputStream(body))
                    .build());
            assertThatThrownBy(put::call).isInstanceOf(IOException.class);
        }
    }
}
