package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ClusterCommandTest {
    @TempDir
    Path folder;

    private TestingServer zooKeeper;
    private String cluster;
    private Path file;

    @BeforeEach
    void start() throws Exception {
        Map<String, Object> loopback = Map.of("clientPortAddress", "127.0.0.1");
        zooKeeper =
                new TestingServer(new InstanceSpec(null, -1, -1, -1, true, -1, -1, -1, loopback, "127.0.0.1"), true);
        cluster = zooKeeper.getConnectString() + "/places";
        file = folder.resolve("shops.staffa");
        staffa("import", Files.writeString(folder.resolve("shops.csv"), "id,name\n1,bakery\n"), "-o", file)
                .output();
    }

    @AfterEach
    void stop() throws IOException {
        zooKeeper.close();
    }

    @Test
    void addsOnlyWhatOpensAndStoresItsAbsolutePath() {
        Path relative = Path.of("").toAbsolutePath().relativize(file);
        admin("add", "shops=" + relative, "--key", "shops=name").output();
        assertThat(admin("status").output())
                .containsPattern("shops\\W+none\\W+\\d+\\W+name\\W")
                .contains(" " + file)
                .doesNotContain("..");

        assertThat(admin("add", "shops=" + file).failure()).contains("already", "with the key name");
        assertThat(admin("add", "other=" + folder.resolve("missing")).failure()).contains("Cannot serve other");
        assertThat(admin("add", "other=" + file, "--key", "other=colour").failure())
                .contains("colour");
        assertThat(admin("move", "shops", "b").failure()).contains("No node takes requests in the shard b");

        admin("remove", "shops").output();
        assertThat(admin("status").output()).doesNotContain("shops", "other");
        assertThat(admin("remove", "shops").failure()).contains("has no table shops");
        assertThat(admin("remove", "../nodes").failure()).contains("cannot be a table's name");
    }

    @Test
    void aPathStaysTextOnTheTerminal() throws IOException {
        Run added = admin("add", "odd=" + Files.copy(file, folder.resolve("a\033[2Jb.staffa")));
        assertThat(added.err() + admin("status").output())
                .contains("a\\u001b[2Jb")
                .doesNotContain("\033");
    }

    @Test
    void aNodeJoinsWithItsTablesAndLeavesWhenStopped() throws Exception {
        Thread node = new Thread(() -> staffa(
                "serve",
                "shops=" + file,
                "--port",
                0,
                "--zookeeper",
                cluster,
                "--shard",
                "east",
                "--announce",
                "localhost:7001"));
        node.start();
        try {
            while (node.isAlive() && !admin("status").output().contains("primary")) {
                Thread.sleep(50);
            }
            assertThat(admin("status").output())
                    .containsPattern("localhost:7001\\W+east\\W+primary")
                    .containsPattern("shops\\W+east");
            assertThat(admin("move", "shops", "east").err()).contains("Moved shops to the shard east");
            assertThat(admin("drain", "localhost:7001").failure()).contains("the last node");
            assertThat(admin("drain", "localhost:7002").failure()).contains("has no node localhost:7002");
        } finally {
            node.interrupt();
            node.join();
        }
        assertThat(admin("status").output()).doesNotContain("localhost").contains("east (no node is running)");
    }

    @Test
    void misuseAndAnAbsentZooKeeperAreExplained() throws IOException {
        assertThat(staffa("cluster", "status").usageError()).contains("--zookeeper");
        assertThat(admin().usageError()).contains("status, add");
        assertThat(staffa("cluster", "status", "--zookeeper", zooKeeper.getConnectString())
                        .failure())
                .contains("HOSTS/CLUSTER");
        assertThat(staffa("serve", "shops=" + file, "--port", 0, "--shard", "a").usageError())
                .contains("need --zookeeper");
        assertThat(serve("--shard", "a b").failure()).contains("cannot be a shard's name");
        assertThat(serve("--session-timeout", "4").usageError()).contains("milliseconds");
        zooKeeper.stop();
        assertThat(serve("--session-timeout", "1000").failure()).contains("Cannot reach ZooKeeper at");
    }

    private Run serve(String option, String value) {
        return staffa("serve", "--port", 0, "--zookeeper", cluster, option, value);
    }

    private Run admin(String... arguments) {
        return staffa(Stream.concat(Stream.of("cluster", "--zookeeper", cluster), Stream.of(arguments))
                .toArray());
    }
}
