package io.staffa.service.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.staffa.service.internal.net.Access;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorTest {
    private static final Duration LONG = Duration.ofMinutes(5);
    private static final String HOST = "Host: localhost";

    @ParameterizedTest
    @CsvSource({
        "GET /echo?word=a%20b, Host: localhost:1, 200, a b",
        "GET /health, Host: [::1]:1, 200, OK",
        "GET /health, Host: localhost.example, 403, only as localhost",
        "GET /echo?word=a, Host: localhost|Sec-Fetch-Site: cross-site, 403, another site",
        "GET /health, Host: localhost|Sec-Fetch-Site: cross-site, 200, OK",
        "POST /health, Host: localhost, 405, read-only",
        "GET /missing, Host: localhost, 404, Try /metrics",
        "GET /echo?word=%z, Host: localhost, 400, escape"
    })
    void answersOrSaysWhyNot(String request, String headers, int status, String body) throws IOException {
        try (Monitor monitor = start(LONG)) {
            String[] answer =
                    ask(monitor, request, headers.replace("|", "\r\n")).split("\r\n\r\n", -1);
            assertThat(answer[0]).startsWith("HTTP/1.1 " + status);
            assertThat(answer[1]).contains(body);
        }
    }

    @Test
    void headHasNoBodyAndARequestHasALimit() throws IOException {
        try (Monitor monitor = start(LONG)) {
            assertThat(ask(monitor, "HEAD /health", HOST))
                    .contains("Content-Length: 3")
                    .endsWith("\r\n\r\n");
            assertThat(ask(monitor, "GET /" + "a".repeat(8200), HOST)).startsWith("HTTP/1.1 400");
        }
    }

    @Test
    void aSilentClientIsDropped() throws IOException {
        try (Monitor monitor = start(Duration.ofMillis(50));
                Socket silent = connect(monitor)) {
            assertThat(silent.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void idleClientsDoNotShutOutAHealthCheck() throws IOException {
        List<Socket> idle = new ArrayList<>();
        try (Monitor monitor = start(LONG)) {
            while (idle.size() < Monitor.MOST_CONNECTIONS) {
                idle.add(connect(monitor));
            }
            assertThat(ask(monitor, "GET /health", HOST)).startsWith("HTTP/1.1 200");
            assertThat(idle.get(0).getInputStream().read()).isEqualTo(-1);
        } finally {
            for (Socket socket : idle) {
                socket.close();
            }
        }
    }

    private static Monitor start(Duration patience) {
        Route echo = parameters -> Response.ok("text/plain", parameters.get("word"));
        return new Monitor(
                Access.LOOPBACK, 0, new PrometheusRegistry(), Optional::empty, Map.of("/echo", echo), patience);
    }

    private static Socket connect(Monitor monitor) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), monitor.port());
        socket.setSoTimeout(30_000);
        return socket;
    }

    private static String ask(Monitor monitor, String request, String headers) throws IOException {
        try (Socket socket = connect(monitor)) {
            socket.getOutputStream().write((request + " HTTP/1.1\r\n" + headers + "\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
