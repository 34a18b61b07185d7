package io.staffa.format.internal.local;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Temporary files and folders to remove if the JVM exits while they are in use, as on Ctrl-C. Unlike
 * {@code deleteOnExit}, it forgets those that are done with.
 */
public final class Leftovers {
    private static final Set<Path> PATHS = ConcurrentHashMap.newKeySet();

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(Leftovers::removeAll, "staffa-cleanup"));
        } catch (IllegalStateException alreadyExiting) {
            // A writer that runs in another shutdown hook cleans up after itself.
        }
    }

    private Leftovers() {}

    public static void add(Path path) {
        PATHS.add(path);
    }

    public static void forget(Path path) {
        PATHS.remove(path);
    }

    private static void removeAll() {
        // Reverse order puts a folder after its files.
        PATHS.stream()
                .sorted(Comparator.reverseOrder())
                .forEach(path -> path.toFile().delete());
    }
}
