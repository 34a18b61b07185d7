package io.staffa.hadoop.internal.storage;

import io.staffa.format.storage.Storage.IfExists;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.EnumSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsCreateModes;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Finds the file system of a path, and creates files in it. */
public final class FileSystems {
    private static final int BUFFER_BYTES = 64 << 10;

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

    /** Returns whether a path lies behind S3A, whose files appear only when they are closed, and whose rename copies. */
    public static boolean isObjectStore(FileSystem fileSystem, Path path) throws IOException {
        return fileSystem.hasPathCapability(path, CommonPathCapabilities.ABORTABLE_STREAM);
    }

    /** Returns the file that a new one would replace, if any. Fails if something is there that must stay. */
    static @Nullable FileStatus replaceable(FileSystem fileSystem, Path path, IfExists ifExists) throws IOException {
        FileStatus old;
        try {
            old = fileSystem.getFileStatus(path);
        } catch (FileNotFoundException e) {
            return null;
        }
        if (old.isDirectory()) {
            throw new IOException(Failures.FOLDER);
        }
        if (ifExists != IfExists.REPLACE) {
            throw new FileAlreadyExistsException(path.toString());
        }
        return old;
    }

    /** Starts a new file of which HDFS forces each block to disk. An {@code hsync} reaches only the last one. */
    public static FSDataOutputStream createSynced(
            FileSystem fileSystem, Path path, long blockSize, @Nullable Progressable progress) throws IOException {
        Configuration settings = fileSystem.getConf();
        if (fileSystem instanceof ViewFileSystem) {
            // A view drops the flags.
            Path real = resolve(fileSystem, path);
            return createSynced(of(real, settings), real, blockSize, progress);
        }
        return fileSystem.create(
                path,
                FsCreateModes.applyUMask(FsPermission.getFileDefault(), FsPermission.getUMask(settings)),
                EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK),
                BUFFER_BYTES,
                fileSystem.getDefaultReplication(path),
                blockSize,
                progress);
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
