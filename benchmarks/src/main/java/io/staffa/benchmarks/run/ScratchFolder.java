package io.staffa.benchmarks.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A new folder that is removed on closing, or when the JVM is interrupted. */
public final class ScratchFolder implements AutoCloseable {
    private final Path path;
    private final Thread removal = new Thread(this::remove);

    private ScratchFolder(Path path) {
        this.path = path;
    }

    public static ScratchFolder in(Path parent) throws IOException {
        ScratchFolder folder = new ScratchFolder(Files.createTempDirectory(parent, "staffa-benchmark-"));
        Runtime.getRuntime().addShutdownHook(folder.removal);
        return folder;
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(removal);
        remove();
    }

    private void remove() {
        delete(path);
    }

    /** Returns the size of a file, or of all that a folder holds. */
    public static long bytesIn(Path path) throws IOException {
        try (Stream<Path> paths = Files.walk(path)) {
            return paths.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    /** Deletes a file or a whole folder, if it is there. */
    public static void delete(Path path) {
        if (!Files.exists(path)) {
            return;
        }
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
