package io.staffa.table;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.IoStats;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.table.internal.folder.Folder;
import io.staffa.table.internal.folder.Listing;
import io.staffa.table.internal.log.Log;
import io.staffa.table.internal.log.TableState;
import io.staffa.table.internal.query.CatalogTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A table, a folder of files or one file, read as one. It shows what was there on opening. Thread-safe.
 *
 * <p>A table is a folder with a {@code _staffa} log, which a {@link TableEditor} writes. Its global index picks the
 * files of a query without opening any.
 *
 * <p>A folder is any tree of Staffa files, whatever their names. Names that start with {@code _} or {@code .} are
 * skipped, and any other file is an error. Columns match by name: one that a file lacks is NULL there, and one whose
 * types differ takes the widest. Subfolders named {@code key=value} are partition columns, which come last.
 */
public interface Table extends AutoCloseable {
    /** Opens a local table, folder or file. */
    static Table open(Path path) {
        return open(Storage.local(), path.toString());
    }

    /** Opens a table, folder or file on any storage. A folder's footers are all read, in parallel. */
    static Table open(Storage storage, String location) {
        return open(storage, List.of(location));
    }

    /**
     * Opens one table, or several files or folders as one. Partition columns are those below each location.
     *
     * @throws StaffaException if a location is missing, a folder has no file, or two types do not widen to one
     */
    static Table open(Storage storage, List<String> locations) {
        return open(storage, locations, partitionColumns -> Filter.all());
    }

    /**
     * As {@link #open(Storage, List)}, but with only some partitions of a folder. The others are not opened, and so
     * neither add a column nor widen one. If none matches, the first file stands in, for its columns.
     *
     * @param partitions given a folder's partition columns, if it has any, returns a filter on those alone
     */
    static Table open(Storage storage, List<String> locations, Function<Schema, Filter> partitions) {
        return CatalogTable.open(
                storage,
                files -> locations.size() == 1 && hasLog(storage, locations.get(0))
                        ? TableState.newest(new Log(storage, locations.get(0)))
                        : Folder.open(Listing.of(storage, locations).narrowed(partitions), locations, files));
    }

    /** Returns whether a location is a table, rather than a plain folder, a file or nothing. */
    static boolean hasLog(Storage storage, String location) {
        return new Log(storage, location).exists();
    }

    /** Returns the files of a table, or those under some locations, in order, without opening any. There may be none. */
    static List<DataFile> list(Storage storage, List<String> locations) {
        if (locations.size() != 1 || !hasLog(storage, locations.get(0))) {
            return Listing.of(storage, locations).files();
        }
        try (Table table = open(storage, locations)) {
            return table.files();
        }
    }

    /** Returns the columns. */
    Schema schema();

    /** Returns the number of rows, without those deleted. */
    long rowCount();

    /** Returns the columns that each file's rows are sorted by, if any. */
    List<SortColumn> sortKey();

    /** Returns which state of a table this is, or nothing for a folder or file. */
    Optional<Snapshot> snapshot();

    /** Returns the number of files. */
    int fileCount();

    /** Returns the files, in the order in which a scan returns their rows. */
    default List<DataFile> files() {
        return files(Filter.all());
    }

    /** Returns the files that the global index, or a folder's partitions, do not rule out. It opens none. */
    List<DataFile> files(Filter filter);

    /** Returns a scan of every row and column, to be narrowed. */
    Scan scan();

    /** Returns the whole rows whose sort key starts with these values. A null finds NULL. */
    default Batch lookup(@Nullable Object... keyPrefix) {
        try (Result result = scan().keyPrefix(keyPrefix).execute()) {
            return result.toBatch();
        }
    }

    /** Returns, for every file, the blocklets that may hold rows that match. It reads no rows. */
    List<FilePlan> plan(Filter filter);

    /**
     * Verifies every file, and a table's log against them.
     *
     * @param rowsChecked told how many rows are checked so far, deleted ones included
     */
    void verify(LongConsumer rowsChecked);

    /** Returns the size of all the files and of a table's manifest, and what has been read of them since opening. */
    IoStats ioStats();

    /** Returns how many of the files have been opened. */
    int filesOpened();

    @Override
    void close();
}
