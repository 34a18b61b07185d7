package io.staffa.table;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.IoStats;
import io.staffa.reader.Scan;
import io.staffa.table.internal.Folder;
import io.staffa.table.internal.Listing;
import java.nio.file.Path;
import java.util.List;

/**
 * A file, or a folder of files, read as one. Thread-safe.
 *
 * <p>A folder is any tree of Staffa files, whatever their names. Names that start with {@code _} or {@code .} are
 * skipped, and any other file is an error. Columns match by name: one that a file lacks is NULL there, and one whose
 * types differ takes the widest. Subfolders named {@code key=value} are partition columns, which come last. The
 * listing is taken once, on opening.
 */
public interface Table extends AutoCloseable {
    /** Opens a local file or folder. */
    static Table open(Path path) {
        return open(Storage.local(), path.toString());
    }

    /** Opens a file or folder on any storage, reading the files' footers in parallel. */
    static Table open(Storage storage, String location) {
        return open(storage, List.of(location));
    }

    /**
     * Opens several files or folders as one. Partition columns are those below each location.
     *
     * @throws StaffaException if a location is missing, there is no file at all, or two types do not widen to one
     */
    static Table open(Storage storage, List<String> locations) {
        return Folder.open(storage, locations);
    }

    /** Returns the files under some locations, in order, without opening any. There may be none. */
    static List<DataFile> list(Storage storage, List<String> locations) {
        return Listing.of(storage, locations).files();
    }

    /** Returns the columns. */
    Schema schema();

    /** Returns the number of rows. */
    long rowCount();

    /** Returns the files, in the order in which a scan returns their rows. */
    List<DataFile> files();

    /** Returns a scan of every row and column, to be narrowed. A key prefix applies to each file's own sort key. */
    Scan scan();

    /** Returns, for every file, the blocklets that may hold rows that match. It reads no rows. */
    List<FilePlan> plan(Filter filter);

    /** Returns the size of all the files, and what has been read of them since opening. */
    IoStats ioStats();

    @Override
    void close();
}
