package io.staffa.format.internal.local;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Temporary files and folders to remove if the JVM exits while they are in use, as on Ctrl-C. They are handed to
 * {@code deleteOnExit} only then, because it never forgets a path. It runs after every shutdown hook, so a writer
 * can still commit in one.
 */
public final class Leftovers {
    /** In order of creation, which puts a folder before its files; {@code deleteOnExit} goes backwards. */
    private static final Set<Path> PATHS = new LinkedHashSet<>();

    private static boolean exiting;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(Leftovers::onExit, "staffa-cleanup"));
        } catch (IllegalStateException alreadyExiting) {
            onExit();
        }
    }

    private Leftovers() {}

    /** Fails if the others are being removed already, after it has removed this one too. */
    public static synchronized void add(Path path) {
        if (!exiting) {
            PATHS.add(path);
            return;
        }
        try {
            path.toFile().deleteOnExit();
            // A library may have put files of its own in a folder. The last to be named goes first.
            Stream.ofNullable(path.toFile().listFiles()).flatMap(Arrays::stream).forEach(File::deleteOnExit);
        } catch (IllegalStateException tooLate) {
            LocalStorage.INSTANCE.delete(path.toString());
            throw LocalStorage.failure("write", path, tooLate);
        }
    }

    public static synchronized void forget(Path path) {
        PATHS.remove(path);
    }

    private static synchronized void onExit() {
        exiting = true;
        PATHS.forEach(Leftovers::add);
    }
}
