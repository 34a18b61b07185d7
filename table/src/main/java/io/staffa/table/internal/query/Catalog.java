package io.staffa.table.internal.query;

import io.staffa.format.Schema;
import io.staffa.reader.IoStats;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.source.FileIdentity;
import io.staffa.reader.internal.source.SplitSource;
import io.staffa.table.Snapshot;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What lists a table's files: a folder, or a manifest. It holds no data file open. Thread-safe. */
public interface Catalog {
    Schema schema();

    /** Returns the files, each as one split. */
    SplitSource splits();

    /** Returns a test of whether a file is one of these, which outlives this. */
    Predicate<FileIdentity> membership();

    default Optional<Snapshot> snapshot() {
        return Optional.empty();
    }

    default List<String> unreferencedFiles() {
        return List.of();
    }

    /** Checks what the catalog itself stores. */
    default void verify() {}

    /** Checks what the catalog says of a file against its rows, deleted or not. */
    default void verify(int position, StaffaReader file) {}

    /** Returns the size of what the catalog itself stores, and what has been read of it. */
    default IoStats ioStats() {
        return new IoStats(0, 0, 0);
    }

    default void close() {}
}
