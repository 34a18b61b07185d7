package io.staffa.hadoop.internal.storage;

import io.staffa.format.storage.ClaimProbe;
import io.staffa.format.storage.ClaimProbe.Reply;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.hadoop.fs.BulkDelete;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Tells whether S3A, and the store behind it, can write an object only if its name is free. */
final class ConditionalPuts {
    /** An option of createFile and a capability, since Hadoop 3.4.2. The capability is off if the option is. */
    static final String IF_ABSENT = "fs.option.create.conditional.overwrite";

    /** A file system stands for one bucket, and outlives the storages that use it. */
    private static final Set<FileSystem> SOUND =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private ConditionalPuts() {}

    static boolean areOffered(FileSystem fileSystem, Path path) throws IOException {
        return fileSystem.hasPathCapability(path, IF_ABSENT);
    }

    /** Tries the condition once for a bucket, beside the object, where the caller may write. */
    static void require(FileSystem fileSystem, Path claimed) throws IOException {
        if (!areOffered(fileSystem, claimed)) {
            throw new IOException("this S3A has no conditional writes, so it cannot commit a table atomically."
                    + " Use Hadoop 3.4.2 or later, with fs.s3a.create.conditional.enabled=true,"
                    + " or write a folder of files there instead");
        }
        if (SOUND.contains(fileSystem)) {
            return;
        }
        Path object = new Path(claimed.getParent(), ClaimProbe.newName());
        ClaimProbe<IOException> probe = number -> put(fileSystem, object);
        try {
            if (!probe.isHonoured()) {
                throw new IOException(ClaimProbe.REFUSAL);
            }
            SOUND.add(fileSystem);
        } finally {
            remove(fileSystem, object);
        }
    }

    private static Reply put(FileSystem fileSystem, Path object) throws IOException {
        try {
            FSDataOutputStreamBuilder<?, ?> file = fileSystem.createFile(object);
            file.must(IF_ABSENT, true).build().close();
            return Reply.STORED;
        } catch (IOException e) {
            // By name, as S3A's classes need not be on this class loader's path.
            return switch (e.getClass().getSimpleName()) {
                case "RemoteFileChangedException" -> Reply.PRECONDITION_FAILED;
                case "AWSUnsupportedFeatureException" -> Reply.NOT_IMPLEMENTED;
                default -> throw e;
            };
        }
    }

    /** A plain delete would leave a marker for the folder, which would then pass for a table's. */
    private static void remove(FileSystem fileSystem, Path object) {
        try (BulkDelete deletion = fileSystem.createBulkDelete(object.getParent())) {
            deletion.bulkDelete(List.of(object));
        } catch (IOException leftForVacuum) {
            // The probe's own outcome is the one to report.
        }
    }
}
