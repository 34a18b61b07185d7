package io.staffa.hadoop.internal.storage;

import static org.apache.hadoop.fs.Options.OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY;
import static org.apache.hadoop.fs.Options.OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY_RANDOM;

import io.staffa.format.InvalidFileException;
import io.staffa.format.InvalidFileException.Reason;
import io.staffa.format.storage.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.util.functional.FutureIO;

/** A file read by position, which Hadoop allows from many threads at once. */
public final class HadoopInput implements InputFile {
    /** About what a DataNode sends in the time that one more request takes. */
    private static final int MERGE_GAP = 64 << 10;

    private final String location;
    private final FSDataInputStream stream;
    private final long length;
    private final List<Long> blocks;

    public HadoopInput(FileSystem fileSystem, Path path, String location) throws IOException {
        this.location = location;
        this.stream = FutureIO.awaitFuture(fileSystem
                .openFile(path)
                .opt(FS_OPTION_OPENFILE_READ_POLICY, FS_OPTION_OPENFILE_READ_POLICY_RANDOM)
                .build());
        try {
            // The stream's own length saves a call, and cannot be that of a file that has since taken the name.
            this.length = stream instanceof HdfsDataInputStream hdfs
                    ? hdfs.getVisibleLength()
                    : fileSystem.getFileStatus(path).getLen();
            if (length < 0) {
                throw new IOException("its file system does not tell its length. Download it first");
            }
            this.blocks = blockIds();
        } catch (IOException e) {
            stream.close();
            throw e;
        }
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public void read(long position, byte[] buffer, int offset, int count) {
        try {
            stream.readFully(position, buffer, offset, count);
            if (!blockIds().equals(blocks)) {
                throw new IOException(Failures.REPLACED);
            }
        } catch (EOFException e) {
            throw InputFile.endsBefore(location, position + count, e);
        } catch (ChecksumException e) {
            throw new InvalidFileException(
                    Reason.DAMAGED, location, "the file system's checksum fails at byte " + e.getPos(), e);
        } catch (IOException e) {
            throw Failures.of("read", location, e);
        }
    }

    /**
     * An HDFS stream locates blocks by the file's name: ten on opening, the rest when they are read, and any again when
     * its token expires. Those may be another file's. Asking for all makes it keep them, so later calls cost no request.
     */
    private List<Long> blockIds() throws IOException {
        return length > 0 && stream instanceof HdfsDataInputStream hdfs
                ? hdfs.getAllBlocks().stream()
                        .map(block -> block.getBlock().getBlockId())
                        .toList()
                : List.of();
    }

    @Override
    public int mergeGap() {
        return MERGE_GAP;
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw Failures.of("close", location, e);
        }
    }
}
