package io.staffa.benchmarks.service;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What a server takes of the machine, with all of its threads and child processes. It needs Linux. */
record Usage(ProcessHandle server) {
    double cpuMillis() {
        return processes().stream()
                .mapToLong(process ->
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis())
                .sum();
    }

    /** Returns the part of the CPU time that a JVM's compilers took, which is 0 for any other server. */
    double compilingMillis() throws IOException {
        try (Stream<Path> threads = Files.list(fileOf(server, "task"))) {
            return threads.filter(thread -> lines(thread.resolve("comm")).anyMatch(name -> name.contains("Compiler")))
                            .flatMap(thread -> lines(thread.resolve("schedstat")))
                            .mapToLong(line -> Long.parseLong(line.substring(0, line.indexOf(' '))))
                            .sum()
                    / 1e6;
        }
    }

    /** Pages that several of the server's processes share count once. */
    long residentBytes() {
        List<ProcessHandle> processes = processes();
        String field = processes.size() == 1 ? "Rss:" : "Pss:";
        return processes.stream()
                .flatMap(process -> lines(fileOf(process, "smaps_rollup")))
                .filter(line -> line.startsWith(field))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }

    private List<ProcessHandle> processes() {
        return Stream.concat(Stream.of(server), server.descendants()).toList();
    }

    private static Path fileOf(ProcessHandle process, String name) {
        return Path.of("/proc", Long.toString(process.pid()), name);
    }

    private static Stream<String> lines(Path file) {
        try {
            return Files.readAllLines(file).stream();
        } catch (IOException endedMeanwhile) {
            return Stream.empty();
        }
    }
}
