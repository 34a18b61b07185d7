package io.staffa.hadoop.internal.output;

import io.staffa.format.Batch;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.hadoop.internal.storage.FileSystems;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * Writes a task's rows to as many files as they need. Each is built on the local disk and then copied, because only
 * its final size tells what block size makes it one block.
 */
public final class RollingWriter implements Closeable {
    /** Names a file in the task's work folder. */
    public interface Namer {
        Path workFile(String suffix) throws IOException;
    }

    private static final int MEBIBYTE = 1 << 20;
    private static final int PENDING_ROWS = 1024;

    private final Namer namer;
    private final Progressable progress;
    private final Schema schema;
    private final WriterOptions options;
    private final FileSystem fileSystem;
    private final long targetBytes;
    private final Batch pending;
    private final java.nio.file.Path folder;
    private final java.nio.file.Path local;
    private @Nullable StaffaWriter writer;
    private int files;
    private long rawBytes;
    /** File bytes per byte in memory: a usual figure at first, and then the last file's. */
    private double compression = 0.25;

    public RollingWriter(Configuration job, Namer namer, Progressable progress) throws IOException {
        OutputSettings settings = OutputSettings.of(job);
        this.namer = namer;
        this.progress = progress;
        this.schema = settings.schema();
        this.options = settings.options().onProgress(rows -> progress.progress());
        Path work = namer.workFile("");
        this.fileSystem = work.getFileSystem(job);
        this.targetBytes = job.getLongBytes(OutputSettings.FILE_BYTES, fileSystem.getDefaultBlockSize(work));
        if (targetBytes <= 0) {
            throw new StaffaException(OutputSettings.FILE_BYTES + " must be positive, not " + targetBytes);
        }
        this.pending = new Batch(schema);
        this.folder = Files.createTempDirectory("staffa-");
        this.local = folder.resolve("part");
        // A task that is killed exits without closing this.
        folder.toFile().deleteOnExit();
        local.toFile().deleteOnExit();
    }

    public void write(@Nullable Object value) throws IOException {
        if (value instanceof Batch batch) {
            flush();
            add(new Batch(schema, schema.names().stream().map(batch::column).toList()));
            return;
        }
        if (value instanceof Row row) {
            @Nullable Object[] values = new Object[schema.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = row.value(schema.field(i).name());
            }
            pending.appendRow(values);
        } else if (value instanceof List<?> values) {
            pending.appendRow(values.toArray());
        } else {
            throw new StaffaException("A job's output value must be a Row, a Batch or a List, not "
                    + (value == null ? "null" : value.getClass().getName()));
        }
        if (pending.rowCount() == PENDING_ROWS || pending.sizeInBytes() >= MEBIBYTE) {
            flush();
        }
    }

    private void flush() throws IOException {
        add(pending);
        pending.clear();
    }

    private void add(Batch batch) throws IOException {
        if (batch.rowCount() > 0) {
            writer().write(batch);
            rawBytes += batch.sizeInBytes();
            if (rawBytes * compression >= targetBytes) {
                finishFile();
            }
        }
    }

    private StaffaWriter writer() {
        if (writer == null) {
            writer = StaffaWriter.create(local, schema, options);
        }
        return writer;
    }

    private void finishFile() throws IOException {
        writer().commit();
        long bytes = Files.size(local);
        Path path = namer.workFile(String.format(Locale.ROOT, "-%04d.staffa", files));
        long blockSize = Math.max(fileSystem.getDefaultBlockSize(path), (bytes / MEBIBYTE + 1) * MEBIBYTE);
        try (InputStream source = Files.newInputStream(local);
                OutputStream target = FileSystems.createSynced(fileSystem, path, blockSize, progress)) {
            source.transferTo(target);
        }
        Files.delete(local);
        // Only now, so that a failure above leaves an ended writer, which refuses to go on without these rows.
        writer = null;
        compression = (double) bytes / Math.max(1, rawBytes);
        rawBytes = 0;
        files++;
    }

    /** A task without rows still writes a file, so that the output has its schema. */
    @Override
    public void close() throws IOException {
        try {
            flush();
            if (writer != null || files == 0) {
                finishFile();
            }
        } finally {
            if (writer != null) {
                writer.abort();
            }
            Files.deleteIfExists(local);
            Files.deleteIfExists(folder);
        }
    }
}
