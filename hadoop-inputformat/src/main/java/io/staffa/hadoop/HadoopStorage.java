package io.staffa.hadoop;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import io.staffa.format.storage.Storage.IfExists;
import io.staffa.hadoop.internal.storage.Failures;
import io.staffa.hadoop.internal.storage.FileSystems;
import io.staffa.hadoop.internal.storage.HadoopInput;
import io.staffa.hadoop.internal.storage.HadoopOutput;
import io.staffa.hadoop.internal.storage.ObjectInput;
import io.staffa.hadoop.internal.storage.ObjectOutput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Any Hadoop FileSystem. Locations are Hadoop paths, such as {@code hdfs://namenode/data/flights.staffa}.
 *
 * <p>Publishing is atomic on HDFS, on local disks, and through the S3A of Hadoop 3.4.2 or later. Elsewhere two writers of
 * one name may not be kept apart, and writing a table is refused.
 */
public final class HadoopStorage implements Storage {
    private interface Operation<T> {
        T apply(FileSystem fileSystem, Path path) throws IOException;
    }

    private final Configuration configuration;
    private final @Nullable UserGroupInformation user;

    /** Creates the storage that finds its file systems, and the default one, in a configuration. */
    public HadoopStorage(Configuration configuration) {
        this(configuration, null);
    }

    private HadoopStorage(Configuration configuration, @Nullable UserGroupInformation user) {
        this.configuration = configuration;
        this.user = user;
    }

    @Override
    public boolean isRemote(String location) {
        return at(location, "use", (fileSystem, path) -> !(fileSystem instanceof LocalFileSystem));
    }

    @Override
    public Storage asCurrentUser() {
        try {
            return user != null ? this : new HadoopStorage(configuration, UserGroupInformation.getCurrentUser());
        } catch (IOException e) {
            throw new StaffaException("Cannot tell Hadoop's user: " + e.getMessage(), e);
        }
    }

    @Override
    public InputFile open(String location) {
        return at(location, "read", (fileSystem, path) -> {
            if (fileSystem instanceof LocalFileSystem local) {
                // Hadoop's local file system reopens a file for each read, and moves it away if a .crc file is stale.
                return Storage.local().open(local.pathToFile(path).toString());
            }
            if (!FileSystems.isObjectStore(fileSystem, path)) {
                return new HadoopInput(fileSystem, path, location);
            }
            // A view drops the status that pins a stream to one version.
            return behindView(fileSystem, path, (store, object) -> ObjectInput.open(store, object, location));
        });
    }

    @Override
    public OutputFile create(String location, IfExists ifExists) {
        // A view replaces a file in two steps, and cannot claim a name on a local disk.
        return at(
                location,
                "write",
                (named, namedPath) ->
                        behindView(named, namedPath, (fileSystem, path) -> create(fileSystem, path, ifExists)));
    }

    private static OutputFile create(FileSystem fileSystem, Path path, IfExists ifExists) throws IOException {
        if (fileSystem instanceof LocalFileSystem local) {
            if (ifExists == IfExists.REPLACE) {
                // Hadoop's own tools would check the new file against the old one's checksums.
                local.getRaw().delete(local.getChecksumFile(path), false);
            }
            return Storage.local().create(local.pathToFile(path).toString(), ifExists);
        }
        return FileSystems.isObjectStore(fileSystem, path)
                ? new ObjectOutput(fileSystem, path, ifExists)
                : new HadoopOutput(fileSystem, path, ifExists);
    }

    @Override
    public Optional<Entry> stat(String location) {
        return statusOf(location).map(status -> new Entry(location, status.getLen(), status.isDirectory()));
    }

    private Optional<FileStatus> statusOf(String location) {
        return at(location, "look at", (fileSystem, path) -> {
            try {
                return Optional.of(fileSystem.getFileStatus(path));
            } catch (FileNotFoundException e) {
                return Optional.empty();
            }
        });
    }

    @Override
    public Optional<Instant> lastModified(String location) {
        return statusOf(location).map(status -> Instant.ofEpochMilli(status.getModificationTime()));
    }

    /** {@inheritDoc} On S3, where a folder may vanish with its last file, one that does not exist is empty. */
    @Override
    public List<Entry> list(String folder) {
        return at(folder, "list", (fileSystem, path) -> {
            try {
                return Arrays.stream(fileSystem.listStatus(path))
                        .map(HadoopStorage::entryOf)
                        .sorted(Comparator.comparing(Entry::location))
                        .toList();
            } catch (FileNotFoundException e) {
                if (FileSystems.isObjectStore(fileSystem, path)) {
                    return List.of();
                }
                throw e;
            }
        });
    }

    @Override
    public void delete(String location) {
        at(location, "delete", (fileSystem, path) -> {
            if (!fileSystem.delete(path, false) && fileSystem.exists(path)) {
                throw new IOException("the file system refused");
            }
            return path;
        });
    }

    /** Returns a location with its file system's scheme and authority, and an absolute path. It need not exist. */
    public String qualify(String location) {
        return at(location, "use", (fileSystem, path) -> path.toString());
    }

    /**
     * Returns the qualified locations that a wildcard pattern matches, without hidden names. It is taken for a plain
     * location if something has that very name, or if nothing matches.
     */
    public List<String> expand(String pattern) {
        return at(pattern, "read", (fileSystem, path) -> {
            FileStatus[] matches = fileSystem.exists(path) ? null : fileSystem.globStatus(path);
            return matches == null || matches.length == 0
                    ? List.of(path.toString())
                    : Arrays.stream(matches)
                            .map(HadoopStorage::entryOf)
                            .filter(match -> !match.isHidden())
                            .map(Entry::location)
                            .toList();
        });
    }

    private static Entry entryOf(FileStatus status) {
        return new Entry(status.getPath().toString(), status.getLen(), status.isDirectory());
    }

    private <T> T behindView(FileSystem named, Path namedPath, Operation<T> operation) throws IOException {
        Path path = named instanceof ViewFileSystem ? FileSystems.resolve(named, namedPath) : namedPath;
        return operation.apply(path.equals(namedPath) ? named : FileSystems.of(path, configuration), path);
    }

    private <T> T at(String location, String action, Operation<T> operation) {
        PrivilegedAction<T> call = () -> {
            try {
                Path path = new Path(location);
                // File systems are cached and shared by the whole process, so none is ever closed.
                FileSystem fileSystem = FileSystems.of(path, configuration);
                return operation.apply(fileSystem, fileSystem.makeQualified(path));
            } catch (IOException | IllegalArgumentException e) {
                throw Failures.of(action, location, e);
            }
        };
        return user == null ? call.run() : user.doAs(call);
    }
}
