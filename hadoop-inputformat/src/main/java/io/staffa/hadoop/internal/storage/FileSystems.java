package io.staffa.hadoop.internal.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds the file system of a path. */
public final class FileSystems {
    private FileSystems() {}

    /** Returns where a path, which need not exist, lies behind any mount table. */
    public static Path resolve(FileSystem fileSystem, Path path) throws IOException {
        try {
            return fileSystem.resolvePath(path);
        } catch (FileNotFoundException e) {
            // Parsing the name as a path of its own would take a colon in it for a scheme's.
            return path.isRoot()
                    ? path
                    : new Path(resolve(fileSystem, path.getParent()), new Path(null, null, "./" + path.getName()));
        }
    }

    /** Hadoop's settings name the classes of connectors that it does not bring, and it reports those unchecked. */
    public static FileSystem of(Path path, Configuration configuration) throws IOException {
        try {
            return path.getFileSystem(configuration);
        } catch (RuntimeException e) {
            if (e.getCause() instanceof ClassNotFoundException missing) {
                throw new IOException(
                        "Hadoop lacks a connector or plug-in (" + missing.getMessage()
                                + "). Its jars must be on the class path",
                        e);
            }
            throw e;
        }
    }
}
