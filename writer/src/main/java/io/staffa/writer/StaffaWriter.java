package io.staffa.writer;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.record.RecordRow;
import io.staffa.format.storage.Storage;
import io.staffa.writer.internal.DefaultWriter;
import io.staffa.writer.internal.Target;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes one file, which appears whole on {@link #commit} or not at all. Not thread-safe.
 *
 * <p>The same rows and options give the same bytes, whatever the threads, memory budget and batch sizes.
 */
public interface StaffaWriter extends AutoCloseable {
    /** Starts a local file with the default options, which keep rows in their order. */
    static StaffaWriter create(Path path, Schema schema) {
        return create(path, schema, WriterOptions.defaults());
    }

    /** Starts a local file. */
    static StaffaWriter create(Path path, Schema schema, WriterOptions options) {
        return create(Storage.local(), path.toString(), schema, options);
    }

    /**
     * Starts a file on any storage.
     *
     * @throws StaffaException if the options do not suit the schema, or the file exists and may not be replaced
     */
    static StaffaWriter create(Storage storage, String location, Schema schema, WriterOptions options) {
        return new DefaultWriter(Target.of(storage, location, options), schema, options);
    }

    /**
     * Adds a row of values as {@link ColumnVector#append} takes them.
     *
     * @throws StaffaException naming the column, if a value is refused; the writer can go on without that row
     */
    void writeRow(@Nullable Object... values);

    /**
     * Adds a record, whose components match columns by name in any letter case. A column that it lacks is NULL.
     *
     * @throws StaffaException if a component has no column, or a value is refused; the writer can go on without it
     * @see Schema#of(Class)
     */
    default void writeRecord(Record record) {
        writeRow(new RecordRow(record));
    }

    /**
     * Adds a copy of a batch whose columns have the file's names and types, in the file's order.
     *
     * @throws StaffaException naming the column, if a value is refused; the writer can go on without that batch
     */
    void write(Batch batch);

    /** Finishes the file and publishes it. */
    void commit();

    /** Drops the file, unless it was committed. Any old file stays as it was. */
    void abort();

    /**
     * Drops the file, unless it was committed.
     *
     * @throws IllegalStateException if neither {@link #commit} nor {@link #abort} was called, so that a forgotten
     *     commit loses no rows silently. When try-with-resources is already failing, that failure is the one thrown
     */
    @Override
    void close();
}
