package io.staffa.benchmarks.service;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Runs {@code staffa follow} and {@code staffa serve} on one table, with their default settings. */
record StaffaCommands(Path launcher, Path scratch, String source) {
    private static final Pattern READY = Pattern.compile("Ready for Redis clients on \\S+:(\\d+)\\R");

    Path table() {
        return scratch.resolve("table");
    }

    ServerProcess follow() throws IOException {
        return new ServerProcess(scratch, followCommand());
    }

    /** Returns the milliseconds until the follower has caught up and ended, with its start. */
    double followOnce() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(followCommand());
        command.add("--once");
        return ServerProcess.run(scratch, command);
    }

    ServerProcess serve() throws IOException {
        return new ServerProcess(
                scratch, List.of(launcher.toString(), "serve", RedisClient.TABLE + "=" + table(), "--port", "0"));
    }

    static RedisClient connect(ServerProcess node) throws Exception {
        int port = node.await(
                () -> READY.matcher(node.output()).results().findFirst().map(ready -> Integer.valueOf(ready.group(1))));
        return RedisClient.of(node, port);
    }

    private List<String> followCommand() {
        return List.of(launcher.toString(), "follow", source, "--table", "public.places", "-o", table().toString());
    }
}
