package io.staffa.service.internal.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.service.SelfSigned;
import io.staffa.service.internal.net.Access;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpPortTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final HttpPort ANY = HttpPort.exactly(0);

    @TempDir
    Path folder;

    @Test
    void aTakenPortFailsTheNodeOnlyIfItWasAskedFor() throws Exception {
        assertThat(HttpPort.beside(6379).number()).isEqualTo(7379);
        assertThat(HttpPort.beside(65_000).number()).isZero();
        try (VisitedNode first = new VisitedNode()) {
            int taken = first.uri("").getPort();
            assertThatThrownBy(() -> new VisitedNode(Access.LOOPBACK, HttpPort.exactly(taken), null))
                    .hasMessageContaining("Cannot listen on 127.0.0.1:" + taken);
            try (VisitedNode second = new VisitedNode(Access.LOOPBACK, HttpPort.beside(taken - 1000), null)) {
                assertThat(second.uri("").getPort()).isNotEqualTo(taken);
                assertThat(second.text("health", 200)).isEqualTo("OK\n");
            }
        }
    }

    @Test
    void allButTheStatusOfTheHealthCheckNeedsThePassword() throws Exception {
        try (VisitedNode visited =
                new VisitedNode(new Access(LOOPBACK, "sé:cret", null), ANY, null, SampleTables.shops(folder, 1))) {
            HttpClient client = HttpClient.newHttpClient();
            for (String path : List.of("", "status.js", "metrics", "status", "sample?table=shops")) {
                assertThat(visited.get(path).headers().firstValue("WWW-Authenticate"))
                        .as(path)
                        .isPresent();
                for (String wrong : List.of("me:", "me:sé", "me:sé:crets", "sé:cret")) {
                    assertThat(get(client, visited.uri(path), wrong).statusCode())
                            .as(wrong)
                            .isEqualTo(401);
                }
                assertThat(get(client, visited.uri(path), "anyone:sé:cret").statusCode())
                        .isEqualTo(200);
            }
            visited.node.tables().put(SampleTables.at(folder.resolve("private")));
            assertThat(visited.text("health", 503)).isEqualTo("Service Unavailable\n");
            assertThat(get(client, visited.uri("health"), ":sé:cret").body()).contains("private is not open");
        }
    }

    @Test
    void speaksOnlyTlsIfItHasACertificate() throws Exception {
        SelfSigned tls = SelfSigned.in(folder);
        HttpClient client = HttpClient.newBuilder().sslContext(tls.client()).build();
        Access access = new Access(LOOPBACK, "secret", tls.node());
        try (VisitedNode visited = new VisitedNode(access, ANY, null)) {
            URI metrics = visited.uri("metrics");
            assertThat(metrics).hasScheme("https");
            assertThat(get(client, metrics, ":secret").body()).contains("staffa_connections");
            URI plain = URI.create(metrics.toString().replace("https:", "http:"));
            assertThatThrownBy(() -> get(client, plain, ":secret")).isInstanceOf(IOException.class);
        }
    }

    private static HttpResponse<String> get(HttpClient client, URI uri, String userAndPassword)
            throws IOException, InterruptedException {
        String basic = "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
        return client.send(
                HttpRequest.newBuilder(uri).header("Authorization", basic).build(), BodyHandlers.ofString());
    }
}
