package io.staffa.table;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.partition.Partitioning;
import io.staffa.writer.WriterOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a table's rows are spread over files, and how those are laid out. Immutable: each setter returns a copy. */
public final class TableOptions {
    /** The most files that one write may be asked for. */
    public static final int MAX_FILES = 100_000;

    /** How long a table keeps a superseded version, unless it is told otherwise. */
    public static final Duration DEFAULT_RETENTION = Duration.ofDays(7);

    private static final Duration LONGEST_RETENTION = Duration.ofDays(1_000_000);
    private static final long HDFS_BLOCK_BYTES = 256 << 20;

    private final WriterOptions layout;
    private final @Nullable String partitioner;
    private final int files;
    private final long fileBytes;
    private final @Nullable Duration retention;

    private TableOptions(
            WriterOptions layout,
            @Nullable String partitioner,
            int files,
            long fileBytes,
            @Nullable Duration retention) {
        this.retention = retention;
        this.layout = layout;
        this.partitioner = partitioner;
        this.files = files;
        this.fileBytes = fileBytes;
    }

    /** Returns the defaults: a range on the sort key or {@code kd} on a spatial order, if there is one, in files of about 256 MiB. */
    public static TableOptions defaults() {
        return new TableOptions(WriterOptions.defaults(), null, 0, HDFS_BLOCK_BYTES, null);
    }

    /**
     * Takes each file's sort key, indexes, column groups, rows per blocklet and metadata from these options. A column
     * with a {@code bloom} index gets a filter per file in the global index too.
     */
    public TableOptions layout(WriterOptions options) {
        return new TableOptions(options, partitioner, files, fileBytes, retention);
    }

    /**
     * Spreads rows by {@code hash(a, b)} or {@code range(a, b)}, or cuts space by {@code kd(p)}, {@code str(p)} or
     * {@code quadtree(p)}. Those take one GEOMETRY column, or several of numbers, dates or times (the quadtree, two),
     * and put each file in KD order unless the layout has an order of its own.
     */
    public TableOptions partitionBy(String text) {
        return new TableOptions(layout, Partitioning.parse(text).toString(), files, fileBytes, retention);
    }

    /**
     * Asks for so many files. Few distinct keys give fewer, and a hot key may give more. For {@code hash} this is the
     * number of buckets, which the table keeps; without it there are enough for the first rows, and at least 16.
     */
    public TableOptions files(int count) {
        if (count < 1 || count > MAX_FILES) {
            throw new StaffaException("The number of files must be 1 to " + MAX_FILES + ", not " + count);
        }
        return new TableOptions(layout, partitioner, count, fileBytes, retention);
    }

    /** Sets the size that files aim at. */
    public TableOptions fileBytes(long bytes) {
        if (bytes < 1) {
            throw new StaffaException("The size of a file must be positive, not " + bytes);
        }
        return new TableOptions(layout, partitioner, files, bytes, retention);
    }

    /**
     * Sets how long a version can still be read and restored once a newer one has come, to the millisecond. After that, commits remove it and
     * the files that only it needs. A table that is replaced keeps its retention unless this is set.
     */
    public TableOptions retention(Duration time) {
        if (time.isNegative() || time.compareTo(LONGEST_RETENTION) > 0) {
            throw new StaffaException(
                    "The retention must be from 0 to " + LONGEST_RETENTION.toDays() + " days, not " + time);
        }
        return new TableOptions(layout, partitioner, files, fileBytes, time);
    }

    /**
     * Returns these options as a table with some columns applies them, so that two which mean the same read the same:
     * columns are spelled as in the schema, an index of several columns is one for each, and a default partitioner or
     * spatial order is named. The number of files is kept only for {@code hash}.
     *
     * @throws StaffaException if they name an unknown column
     */
    public TableOptions boundTo(Schema schema) {
        Layout bound = Layout.of(schema, this);
        Partitioning partitioning = bound.partitioning();
        TableOptions options =
                retention == null ? bound.toOptions() : bound.toOptions().retention(retention);
        return partitioning == null ? options : options.partitionBy(partitioning.toString());
    }

    /** Returns how each file is laid out. */
    public WriterOptions layout() {
        return layout;
    }

    /** Returns the partitioner, unless it is the default. */
    public Optional<String> partitioner() {
        return Optional.ofNullable(partitioner);
    }

    /** Returns the columns that the {@link #partitioner} names, which are none for the default. */
    public List<String> partitionerColumns() {
        return partitioner == null ? List.of() : Partitioning.parse(partitioner).names();
    }

    /** Returns the number of files asked for, or 0 if their size decides. */
    public int files() {
        return files;
    }

    /** Returns the size that files aim at. */
    public long fileBytes() {
        return fileBytes;
    }

    /** Returns the retention, if it is set. A {@link Snapshot}'s always is. */
    public Optional<Duration> retention() {
        return Optional.ofNullable(retention);
    }
}
