package io.staffa.hadoop.internal.storage;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds the file system of a path. */
public final class FileSystems {
    private FileSystems() {}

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
