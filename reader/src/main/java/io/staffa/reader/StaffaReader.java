package io.staffa.reader;

import io.staffa.format.Batch;
import io.staffa.format.InvalidFileException;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.storage.Storage;
import io.staffa.reader.internal.FileReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An open file. Thread-safe. It caches metadata, dictionaries and indexes within a bound, but no rows.
 *
 * <p>Whatever reads the file checks its checksums, and throws {@link InvalidFileException} on a fault.
 */
public interface StaffaReader extends AutoCloseable {
    /** Opens a local file. */
    static StaffaReader open(Path path) {
        return open(Storage.local(), path.toString());
    }

    /** Opens a file on any storage. */
    static StaffaReader open(Storage storage, String location) {
        return FileReader.open(storage, location);
    }

    /** Returns the columns. */
    Schema schema();

    /** Returns the number of rows. */
    long rowCount();

    /** Returns the columns that rows are sorted by, if any. */
    List<SortColumn> sortKey();

    /** Returns the keys and values that the file's writer stored. */
    Map<String, String> metadata();

    /** Returns a scan of every row and column, to be narrowed. */
    Scan scan();

    /**
     * Returns a scan of the blocklets whose first byte is at or after {@code fromByte} and before {@code toByte}. So
     * ranges that cover a file, cut anywhere, give each row exactly once.
     */
    Scan scan(long fromByte, long toByte);

    /**
     * Returns the whole rows whose sort key starts with these values, in file order. A null finds NULL. For a prefix
     * that matches more rows than fit in memory, use {@link Scan#keyPrefix}.
     */
    Batch lookup(@Nullable Object... keyPrefix);

    /** Returns the whole rows with these numbers, counted from 0 in file order, in the order asked. */
    Batch fetch(long... rowNumbers);

    /** Returns the named columns of the rows with these numbers, in the order asked. */
    Batch fetch(List<String> columns, long... rowNumbers);

    /** Describes how the file is laid out. This reads all its metadata, and every page for its encoding. */
    FileLayout layout();

    /** Checks every byte against its checksum, and the statistics, order and indexes against the rows. */
    default void verify() {
        verify(rows -> {});
    }

    /** As {@link #verify()}, reporting how many rows are checked so far. */
    void verify(LongConsumer rowsChecked);

    /** Returns what has been read from storage since the file was opened. */
    IoStats ioStats();

    @Override
    void close();
}
