package io.staffa.service.internal.follow;

import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.staffa.format.storage.Storage;
import io.staffa.table.TableOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** A follower in a JVM of its own, with a small heap, that can be killed. */
final class FollowerProcess implements AutoCloseable {
    private final Process process;

    FollowerProcess(String url, Followed followed, Path log) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Djava.io.tmpdir=" + log.getParent(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        FollowerProcess.class.getName(),
                        url,
                        followed.table,
                        followed.path.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    public static void main(String[] args) throws InterruptedException {
        FollowSettings settings = new FollowSettings(
                new PostgresAddress(args[0], Map.of()),
                args[1],
                Storage.local(),
                args[2],
                TableOptions.defaults(),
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
