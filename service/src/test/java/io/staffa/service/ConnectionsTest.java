package io.staffa.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.format.storage.Storage;
import io.staffa.service.internal.net.Access;
import io.staffa.table.TableEditor;
import io.staffa.testdata.RemoteStorage;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Passwords, TLS and limits. */
@Timeout(90)
class ConnectionsTest {
    private static final int ROWS = 40_000;
    private static final Duration LONG = Duration.ofSeconds(60);
    private static final String EVERYTHING = "GEOSEARCH t FROMLONLAT 0 0 BYRADIUS 30000 km WITHCOORD";

    @TempDir
    static Path folder;

    private static Path table;

    @BeforeAll
    static void writeTable() {
        table = folder.resolve("t");
        Serving.create(
                table,
                "id INT, p GEOMETRY, text STRING",
                WriterOptions.defaults().sortBy("id").blockletRows(4096),
                IntStream.range(0, ROWS)
                        .mapToObj(id -> new Object[] {id, Geometries.point(id / 1000.0, 1), "x".repeat(1000)})
                        .toList());
    }

    @Test
    void nothingIsAnsweredBeforeThePassword() throws IOException {
        Access access = new Access(InetAddress.getLoopbackAddress(), "sesame", null);
        try (Serving node = new Serving(Storage.local(), table, access, 10, LONG);
                PlainClient client = node.connect();
                PlainClient other = node.connect()) {
            for (String request :
                    List.of("HGET t:1 id", "PING", "INFO", "SUBSCRIBE t", "MULTI", "HELLO 3", "nonsense")) {
                assertThat(client.ask(request)).asString().startsWith("-NOAUTH");
            }
            assertThat(client.ask("AUTH sesam")).asString().startsWith("-WRONGPASS");
            assertThat(client.ask("AUTH root sesame")).asString().startsWith("-WRONGPASS");
            assertThat(client.ask("AUTH sesame")).isEqualTo("+OK");
            assertThat(client.ask("HGET t:1 id")).isEqualTo("1");
            assertThat(other.ask("ZCARD t")).asString().startsWith("-NOAUTH");
            other.list("HELLO 3 AUTH default sesame");
            assertThat(other.ask("GEOPOS t 1500")).isEqualTo(List.of(List.of(1.5, 1.0)));
        }
    }

    @Test
    void onlyAClientWithThePasswordMaySendALongRequest() throws IOException {
        Access access = new Access(InetAddress.getLoopbackAddress(), "sesame", null);
        try (Serving node = new Serving(Storage.local(), table, access, 10, LONG);
                PlainClient client = node.connect();
                PlainClient stranger = node.connect()) {
            client.send("\r\n*0\r\nAUTH sesame\r\n".getBytes(UTF_8));
            assertThat(client.read()).isEqualTo("+OK");
            assertThat(client.ask("ECHO " + "x".repeat(20_000))).asString().hasSize(20_000);
            stranger.send("*2\r\n$4\r\nECHO\r\n$20000\r\n".getBytes(UTF_8));
            assertThat(stranger.read()).asString().endsWith("16384 bytes before AUTH");
        }
    }

    @Test
    void aWrongSearchIsToldWhatIsExpected() throws IOException {
        try (Serving node = new Serving(table);
                PlainClient client = node.connect()) {
            for (var wrong : Map.of(
                            "CONTAINING WHERE text=x", "each as a word of its own",
                            "CONTAINING WHERE id = 1 AND id = 2", "'AND' is no option. Repeat WHERE",
                            "CONTAINING 1 m", "CONTAINING takes no count or unit",
                            "CONTAINING WHERE p = 1", "only with ISNULL or NOTNULL",
                            "CONTAINING WHERE id IN 3 1", "expected 3 more after '3', and found 1",
                            "CONTAINING NEAREST 1 m", "only one BYRADIUS",
                            "NEAREST 1", "expected another word after '1'")
                    .entrySet()) {
                assertThat(client.ask("GEOSEARCH t FROMLONLAT 0 0 " + wrong.getKey()))
                        .asString()
                        .contains(wrong.getValue());
            }
        }
    }

    @Test
    void looksForNewVersionsGoOnAfterMemoryRanOut(@TempDir Path other) throws Exception {
        Serving.create(other, "id INT", WriterOptions.defaults(), List.<Object[]>of(new Object[] {1}));
        AtomicBoolean isFull = new AtomicBoolean();
        Storage remote = new RemoteStorage(read -> {
            if (isFull.get()) {
                throw new OutOfMemoryError("staged");
            }
        });
        try (Serving node = new Serving(remote, other, Access.LOOPBACK, 10, LONG);
                PlainClient client = node.connect()) {
            client.list("SUBSCRIBE t");
            isFull.set(true);
            TableEditor.at(other).delete(Filter.equal("id", 1));
            while (node.tables.get("t").problem().isEmpty()) {
                Thread.sleep(10);
            }
            isFull.set(false);
            assertThat(client.read()).isEqualTo(List.of("message", "t", "2"));
        }
    }

    @Test
    void anAddressThatOthersCanReachNeedsAPassword() {
        assertThatThrownBy(() -> new Access(InetAddress.getByAddress(new byte[4]), null, null))
                .hasMessageContaining("needs a password");
    }

    @Test
    void speaksOnlyTlsIfItHasACertificate() throws Exception {
        SelfSigned tls = SelfSigned.in(folder);
        Access access = new Access(InetAddress.getLoopbackAddress(), null, tls.node());
        try (Serving node = new Serving(Storage.local(), table, access, 10, LONG);
                PlainClient plain = node.connect();
                PlainClient client = new PlainClient(
                        tls.client().getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), node.port()))) {
            assertThat(client.list(EVERYTHING)).hasSize(ROWS);
            assertThatThrownBy(() -> plain.ask("PING")).isInstanceOf(IOException.class);
        }
    }

    @Test
    void requestsRepliesAndConnectionsHaveLimits() throws IOException {
        try (Serving node = new Serving(Storage.local(), table, Access.LOOPBACK, 1, LONG);
                PlainClient client = node.connect()) {
            assertThat(client.ask(EVERYTHING + " WITHCOLUMNS 1 text"))
                    .asString()
                    .startsWith("-ERR the reply would be over");
            try (PlainClient second = node.connect()) {
                assertThat(second.read()).isEqualTo("-ERR max number of clients reached");
            }
            client.send("PING\r\n*2\r\n$4\r\nECHO\r\n$999999999\r\n".getBytes(UTF_8));
            assertThat(client.read()).isEqualTo("+PONG");
            assertThat(client.read()).asString().startsWith("-ERR Protocol error: too many bytes");
            assertThatThrownBy(client::read).isInstanceOf(IOException.class);
        }
    }

    @Test
    void aClientThatTakesNoRepliesHoldsUpNoOtherAndLosesNone() throws IOException {
        try (Serving node = new Serving(table);
                PlainClient slow = node.connect()) {
            for (int i = 0; i < 20; i++) {
                slow.send((EVERYTHING + "\r\nECHO " + i + "\r\n").getBytes(UTF_8));
            }
            // More of them than threads, so that one shares the slow one's.
            for (int i = 0; i < 2 * Runtime.getRuntime().availableProcessors() + 2; i++) {
                try (PlainClient other = node.connect()) {
                    assertThat(other.ask("HGET t:" + i + " id")).isEqualTo(Integer.toString(i));
                }
            }
            for (int i = 0; i < 20; i++) {
                assertThat((List<?>) slow.read()).hasSize(ROWS);
                assertThat(slow.read()).isEqualTo(Integer.toString(i));
            }
        }
    }

    @Test
    void aRequestThatWaitsForStorageHoldsUpNoOtherAndEndsAtItsTimeLimit() throws Exception {
        AtomicBoolean isStalled = new AtomicBoolean();
        Semaphore waiting = new Semaphore(0);
        CompletableFuture<Boolean> mended = new CompletableFuture<>();
        Storage remote = new RemoteStorage(read -> {
            if (isStalled.get() && read.location().endsWith(".staffa")) {
                waiting.release();
                mended.join();
            }
        });
        Duration limit = Duration.ofSeconds(1);
        try (Serving node = new Serving(remote, table, Access.LOOPBACK, 1000, limit);
                PlainClient stuck = node.connect()) {
            isStalled.set(true);
            stuck.send((EVERYTHING + "\r\n").getBytes(UTF_8));
            waiting.acquire();
            for (int i = 0; i < 2 * Runtime.getRuntime().availableProcessors() + 2; i++) {
                try (PlainClient other = node.connect()) {
                    assertThat(other.ask("PING")).isEqualTo("+PONG");
                }
            }
            mended.completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS);
            assertThat(stuck.read()).asString().startsWith("-ERR the request took over 1000 ms");
            assertThat(stuck.ask("ECHO again")).isEqualTo("again");
        }
    }
}
