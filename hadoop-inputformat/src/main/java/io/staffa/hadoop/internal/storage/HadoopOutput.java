package io.staffa.hadoop.internal.storage;

import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage.IfExists;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.io.IOUtils;

/** A file written under a hidden name beside its final one, and published by a rename. */
public final class HadoopOutput implements OutputFile {
    private final FileSystem fileSystem;
    private final Path target;
    private final Path hidden;
    private final IfExists ifExists;
    private final FSDataOutputStream stream;
    private boolean published;

    public HadoopOutput(FileSystem fileSystem, Path target, IfExists ifExists) throws IOException {
        this.fileSystem = fileSystem;
        this.target = target;
        this.ifExists = ifExists;
        if (ifExists == IfExists.CLAIM
                && !"hdfs"
                        .equals(FileSystems.resolve(fileSystem, target).toUri().getScheme())) {
            throw new IOException(
                    "only HDFS, S3A and local disks can commit a table atomically. Write a folder of files there instead");
        }
        FileStatus old = FileSystems.replaceable(fileSystem, target, ifExists);
        this.hidden = new Path(target.getParent(), ".staffa-" + UUID.randomUUID() + ".tmp");
        this.stream = FileSystems.createSynced(fileSystem, hidden, fileSystem.getDefaultBlockSize(hidden), null);
        try {
            // Ctrl-C ends the JVM without closing this.
            fileSystem.deleteOnExit(hidden);
            if (old != null) {
                FileAccess.copy(fileSystem, old, hidden);
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            stream.write(bytes, offset, length);
        } catch (IOException e) {
            throw Failures.of("write", target, e);
        }
    }

    @Override
    public void publish() {
        try {
            if (stream.hasCapability(StreamCapabilities.HSYNC)) {
                stream.hsync();
            }
            stream.close();
            FileUtil.rename(fileSystem, hidden, target, ifExists == IfExists.REPLACE ? Rename.OVERWRITE : Rename.NONE);
            published = true;
        } catch (IOException e) {
            throw Failures.of("write", target, e);
        }
    }

    @Override
    public InputFile readBack() {
        try {
            stream.close();
            return new HadoopInput(fileSystem, hidden, hidden.toString());
        } catch (IOException e) {
            throw Failures.of("write", target, e);
        }
    }

    @Override
    public void close() {
        fileSystem.cancelDeleteOnExit(hidden);
        if (published) {
            return;
        }
        // The bytes are being dropped, so a failure to flush them is of no account.
        IOUtils.closeStream(stream);
        try {
            fileSystem.delete(hidden, false);
        } catch (IOException e) {
            throw Failures.of("remove", hidden, e);
        }
    }
}
