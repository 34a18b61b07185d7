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
import io.staffa.reader.Split;
import io.staffa.reader.SplitReader;
import io.staffa.table.internal.Tables;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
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
     * @throws io.staffa.format.StaffaException if a location is missing, a folder has no file, or two types do not
     *     widen to one
     */
    static Table open(Storage storage, List<String> locations) {
        return Tables.open(storage, locations);
    }

    /**
     * Opens the newest state of the same table, folder or file. It shares this one's open files, their cached indexes
     * and their {@link #ioStats}, so queries stay warm. This one still shows what it did, and must be closed too.
     */
    Table refresh();

    /**
     * Opens another version of the same table, as {@link #refresh} opens the newest.
     *
     * @throws StaffaException if that is not kept, or this is a folder or file
     */
    Table atVersion(long version);

    /** As {@link #atVersion}, for the version that was the newest at a time. */
    Table atTime(Instant time);

    /**
     * Returns the versions that are still kept, from the oldest to this one.
     *
     * @throws StaffaException if this is a folder or file
     */
    List<Version> history();

    /** Returns the last value that a commit up to this version {@link TableChange#mark stored} under a name. */
    Optional<String> mark(String name);

    /** Returns the number of the version that committed a {@link TableChange#loadId load}, if one up to this did. */
    OptionalLong versionOfLoad(String id);

    /** Returns the columns. */
    Schema schema();

    /**
     * Returns the columns that an {@link TableEditor#append append} of rows with other columns would leave it with.
     *
     * @throws StaffaException if the append would be refused for its columns
     */
    Schema schemaAfterAppend(Schema rows);

    /** Returns the number of rows, without those deleted. */
    long rowCount();

    /** Returns the columns that each file's rows are sorted by, if any. */
    List<SortColumn> sortKey();

    /** Returns which state of a table this is, or nothing for a folder or file. */
    Optional<Snapshot> snapshot();

    /** Returns how much it holds. */
    TableSize size();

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

    /** Returns a scan of some of this table's {@link Scan#splits}, as a {@link SplitReader} would, on the files that it has open. */
    Scan scan(List<? extends Split> splits);

    /** Returns the whole rows whose sort key starts with these values. A null finds NULL. */
    default Batch lookup(@Nullable Object... keyPrefix) {
        try (Result result = scan().keyPrefix(keyPrefix).execute()) {
            return result.toBatch();
        }
    }

    /**
     * Verifies every file, and a table's log against them.
     *
     * @param rowsChecked told how many rows are checked so far, deleted ones included
     */
    void verify(LongConsumer rowsChecked);

    /**
     * Returns the files in a table's data folder that no version names, and that no writer is known to have begun. They
     * are the data of a commit whose manifest was lost, or else litter. A folder or file has none.
     */
    List<String> unreferencedFiles();

    /** Returns the size of all the files and of a table's manifest, and what has been read of them since opening. */
    IoStats ioStats();

    /** Returns how many of the files queries have read. The footers that opening a folder reads do not count. */
    int filesOpened();

    @Override
    void close();
}
