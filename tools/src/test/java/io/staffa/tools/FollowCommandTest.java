package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.table.TableChange;
import io.staffa.table.TableEditor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the command does before it reaches a server. The service module tests the rest. */
@Timeout(60)
class FollowCommandTest {
    @TempDir
    Path folder;

    private String server;
    private String url;
    private Path output;

    @BeforeEach
    void chooseAClosedPort() throws IOException {
        try (ServerSocket socket = listen()) {
            server = "127.0.0.1:" + socket.getLocalPort();
        }
        url = "postgresql://ann@" + server + "/town";
        output = folder.resolve("shops");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --http-port 65536         | a port must be 0 to 65535
            --drop --once             | --drop does not go with --once
            --drop --sort-by id       | --drop does not go with --sort-by
            --once --bind 127.0.0.1   | --bind needs --http-port
            --once --index hash       | --index:
            --once --password hunter2 | PGPASSWORD
            --once --password=hunter2 | PGPASSWORD
            """)
    void refusesOptionsThatItWouldNotFollow(String options, String message) {
        assertThat(follow(options).usageError()).contains(message).doesNotContain("hunter2");
    }

    @Test
    void refusesAPasswordInTheUrlWithoutPrintingIt() {
        url = url.replace("ann", "ann:hunter2");
        assertThat(follow("--once").usageError()).contains("PGPASSWORD").doesNotContain("hunter2");
    }

    @Test
    void refusesToWriteAFile() {
        output = folder.resolve("shops.staffa");
        assertThat(follow("--once").usageError()).contains("writes a table");
    }

    @Test
    void namesAServerThatItCannotReachAndLeavesNothing() {
        String unreachable = "PostgreSQL at " + server + "/town";
        assertThat(follow("--once").failure()).contains(unreachable, "refused");
        assertThat(follow("--drop").failure()).contains(unreachable, "refused");
        Run lasting = follow("--http-port 0");
        assertThat(lasting.exitCode()).isEqualTo(1);
        assertThat(lasting.err()).contains("Metrics are at http://127.0.0.1:", unreachable);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void namesAnHttpPortThatIsTaken() throws IOException {
        try (ServerSocket taken = listen()) {
            assertThat(follow("--http-port " + taken.getLocalPort()).failure())
                    .contains(String.valueOf(taken.getLocalPort()))
                    .doesNotContain("PostgreSQL");
        }
    }

    @Test
    void takesOnlyAFollowersTableAndTheLayoutThatItHas() throws IOException {
        Path rows = Files.writeString(folder.resolve("shops.csv"), "id,name\n1,bakery\n");
        staffa("import", rows, "-o", output, "--sort-by", "id").output();
        assertThat(follow("--once").failure()).contains("was not made by a follower");

        try (TableChange change = TableEditor.at(output).begin()) {
            Stream.of("identity", "slot", "timeline", "columns").forEach(name -> change.mark("source." + name, "1"));
            Map.of("source.position", "0/1", "source.fingerprint", "a b c d e").forEach(change::mark);
            change.commit();
        }
        assertThat(follow("--once --sort-by name").failure()).contains("--sort-by: it has id", "into a new table");
        assertThat(follow("--once --retain 1m").failure()).contains("staffa alter");
        assertThat(follow("--once --sort-by id --files 3").failure()).contains("PostgreSQL at");
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private Run follow(String options) {
        return staffa(
                Stream.concat(Stream.of("follow", url, "--table", "shops", "-o", output), Stream.of(options.split(" ")))
                        .toArray());
    }
}
