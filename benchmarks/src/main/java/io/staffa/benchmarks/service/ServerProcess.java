package io.staffa.benchmarks.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A program that runs until it is closed, or the JVM is interrupted. Its output is kept for when it fails. */
final class ServerProcess implements AutoCloseable {
    static final String HOST = "127.0.0.1";

    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final long POLL_MILLIS = 2;

    private final List<String> command;
    private final Path log;
    private final long startNanos = System.nanoTime();
    private final Process process;
    private final Thread killer = new Thread(this::kill);

    ServerProcess(Path folder, List<String> command) throws IOException {
        this.command = command;
        this.log = Files.createTempFile(folder, "output-", ".log");
        this.process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(killer);
    }

    /** Runs a program to its end, and returns its milliseconds. */
    static double run(Path folder, List<String> command) throws IOException, InterruptedException {
        try (ServerProcess program = new ServerProcess(folder, command)) {
            if (program.process.waitFor() != 0) {
                throw program.failure("failed");
            }
            return program.ageMillis();
        }
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Repeats an attempt until it gives something, for as long as the program may still be getting ready. */
    <T> T await(Callable<Optional<T>> attempt) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (System.nanoTime() - deadline < 0) {
            Optional<T> result = attempt.call();
            if (result.isPresent()) {
                return result.get();
            }
            requireAlive();
            Thread.sleep(POLL_MILLIS);
        }
        throw failure("took too long");
    }

    private void requireAlive() throws IOException {
        if (!process.isAlive()) {
            throw failure("ended early");
        }
    }

    String output() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    double ageMillis() {
        return (System.nanoTime() - startNanos) / 1e6;
    }

    Usage usage() {
        return new Usage(process.toHandle());
    }

    @Override
    public void close() {
        process.destroy();
        try {
            process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        kill();
        Runtime.getRuntime().removeShutdownHook(killer);
    }

    private void kill() {
        if (process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private IOException failure(String what) throws IOException {
        return new IOException(String.join(" ", command) + " " + what + ":\n" + output());
    }
}
