package io.staffa.service.internal.follow;

import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.staffa.format.storage.Storage;
import io.staffa.service.internal.net.Access;
import io.staffa.service.internal.node.Node;
import io.staffa.service.internal.node.NodeSettings;
import io.staffa.service.internal.tables.Source;
import io.staffa.table.TableOptions;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A follower or a read node in a JVM of its own, with a small heap, that can be killed. */
final class ServiceProcess implements AutoCloseable {
    private final Process process;

    private ServiceProcess(Path log, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + log.getParent(),
                "-cp",
                System.getProperty("java.class.path"),
                ServiceProcess.class.getName()));
        command.addAll(List.of(arguments));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    static ServiceProcess follower(Followed followed, Path log) throws IOException {
        return new ServiceProcess(log, "follow", followed.path.toString(), followed.url(), followed.table);
    }

    /** Serves the copy as t, and logs a line with its port. */
    static ServiceProcess node(Followed followed, Path log) throws IOException {
        return new ServiceProcess(log, "serve", followed.path.toString());
    }

    public static void main(String[] arguments) throws InterruptedException {
        ProcessHandle.current().parent().ifPresent(tests -> {
            var unused = tests.onExit().thenRun(() -> Runtime.getRuntime().halt(1));
        });
        if (arguments[0].equals("serve")) {
            serve(arguments[1]);
        } else {
            follow(arguments[1], arguments[2], arguments[3]);
        }
    }

    private static void serve(String location) throws InterruptedException {
        List<Source> tables = List.of(new Source("t", Storage.local(), location, List.of()));
        try (Node node =
                new Node(new NodeSettings(tables, Access.LOOPBACK, 0, 10, Duration.ofMinutes(1), null, null))) {
            System.out.println("Port " + node.port());
            Thread.currentThread().join();
        }
    }

    private static void follow(String location, String url, String table) throws InterruptedException {
        FollowSettings settings = new FollowSettings(
                new PostgresAddress(url, Map.of()),
                table,
                Storage.local(),
                location,
                // A writer holds a blocklet, which may otherwise be as large as this heap.
                TableOptions.defaults().layout(WriterOptions.defaults().blockletRows(2048)),
                null,
                Set.of(),
                Set.of(),
                false);
        new Follower(settings, new PrometheusRegistry(), System.out::println).run();
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
