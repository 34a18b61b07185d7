package io.staffa.hadoop.internal.storage;

import static org.apache.hadoop.fs.Options.OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY;
import static org.apache.hadoop.fs.Options.OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY_RANDOM;

import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.ObjectTail;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;

/**
 * One version of an object, read through S3A. Opening it takes two requests: for its length and ETag, and for its end,
 * where a footer lies.
 *
 * <p>Each read has a stream of its own, which costs no request when it is given the status, and is pinned to the ETag in
 * that. A shared stream would make positioned reads one at a time, and vectored ones four at a time, without repeating
 * those whose body broke off.
 */
public final class ObjectInput implements InputFile {

    private static final int MOST_OPENINGS = 10;

    private final FileSystem fileSystem;
    private final FileStatus status;
    private final String location;
    private final ObjectTail tail;

    private static final class Replaced extends IOException {
        Replaced(IOException cause) {
            super(Failures.REPLACED, cause);
        }
    }

    private ObjectInput(FileSystem fileSystem, FileStatus status, String location) throws IOException {
        if (status.isDirectory()) {
            throw new IOException(Failures.FOLDER);
        }
        this.fileSystem = fileSystem;
        this.status = status;
        this.location = location;
        byte[] end = new byte[(int) Math.min(status.getLen(), ObjectTail.BYTES)];
        fetch(status.getLen() - end.length, end, 0, end.length);
        this.tail = new ObjectTail(status.getLen(), end);
    }

    /** Starts again if the object is replaced between the two requests, as a table's hint is by every commit. */
    public static InputFile open(FileSystem fileSystem, Path path, String location) throws IOException {
        for (int opening = 1; ; opening++) {
            try {
                return new ObjectInput(fileSystem, fileSystem.getFileStatus(path), location);
            } catch (Replaced e) {
                if (opening == MOST_OPENINGS) {
                    throw e;
                }
            }
        }
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long length() {
        return status.getLen();
    }

    @Override
    public void read(long position, byte[] buffer, int offset, int count) {
        requireWithin(position, count);
        try {
            fetch(position, buffer, offset, tail.serve(position, buffer, offset, count));
        } catch (IOException e) {
            throw Failures.of("read", location, e);
        }
    }

    @Override
    public int mergeGap() {
        return ObjectTail.BYTES;
    }

    /** No connection is held between reads. */
    @Override
    public void close() {}

    private void fetch(long position, byte[] buffer, int offset, int count) throws IOException {
        if (count == 0) {
            return;
        }
        try (FSDataInputStream stream = FutureIO.awaitFuture(fileSystem
                .openFile(status.getPath())
                .withFileStatus(status)
                .opt(FS_OPTION_OPENFILE_READ_POLICY, FS_OPTION_OPENFILE_READ_POLICY_RANDOM)
                .opt("fs.s3a.readahead.range", "0")
                .build())) {
            stream.readFully(position, buffer, offset, count);
        } catch (IOException e) {
            // Each of S3A's kinds of stream reports a changed ETag in its own way.
            throw isReplaced() ? new Replaced(e) : e;
        }
    }

    private boolean isReplaced() {
        try {
            return !Objects.equals(eTagOf(status), eTagOf(fileSystem.getFileStatus(status.getPath())));
        } catch (IOException unknown) {
            return false;
        }
    }

    private static @Nullable String eTagOf(FileStatus status) {
        return status instanceof EtagSource source ? source.getEtag() : null;
    }
}
