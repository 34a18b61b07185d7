package io.staffa.table;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import java.util.List;
import java.util.Optional;

/**
 * Several changes to a table, which {@link #commit} makes in one atomic step. They apply in the order in which they were
 * completed, to whichever version is then the newest. Not thread-safe.
 *
 * <p>Committing one of its writers only completes that part. Nothing shows until this is committed too.
 */
public interface TableChange extends AutoCloseable {
    /**
     * Names the load that this is, so that it is made only once, however often it is run. The table remembers the id for
     * good, unless a version from before the load is restored.
     *
     * @return false if the table has that load already, so that no rows need be written
     */
    boolean loadId(String id);

    /** Stores a value with the commit, such as a position in the rows' source. {@link Table#mark} returns the latest for each name. */
    void mark(String name, String value);

    /**
     * Makes the commit fail with a {@link CommitConflictException} unless a {@link #mark} has this value in the version that it
     * would follow. So of two writers that go on from one position, only one lands.
     */
    void requireMark(String name, String value);

    /** As {@link TableEditor#append}. */
    StaffaWriter append(Schema schema);

    /** As {@link TableEditor#upsert}. */
    StaffaWriter upsert(Schema schema, List<String> key);

    /** Starts rows that take the place of all those where a filter is true. Committing the writer fails unless it is true of each new row too. */
    StaffaWriter replaceWhere(Schema schema, Filter filter);

    /** As {@link TableEditor#replace}. */
    StaffaWriter replace(Schema schema, TableOptions options);

    /** Starts keys, whose rows are to be deleted. Their columns are some of the table's. NULL equals NULL, and a key may repeat or match nothing. */
    StaffaWriter deleteKeys(Schema key);

    /** Deletes the rows where a filter is true. */
    void delete(Filter filter);

    /**
     * Commits, and ends this.
     *
     * @return the new version, or nothing if the table has the {@link #loadId load} already or nothing was to be changed
     * @throws IllegalStateException if one of its writers is still open, or failed to commit
     */
    Optional<Version> commit();

    /** Ends this, and removes what it wrote. */
    void abort();

    /**
     * As {@link #abort}, unless this has ended.
     *
     * @throws IllegalStateException if it has parts and was neither committed nor aborted
     */
    @Override
    void close();
}
