package io.staffa.reader.internal;

import io.staffa.format.ColumnVector;
import io.staffa.format.Filter;
import io.staffa.reader.FileLayout;
import io.staffa.reader.ScanStats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows a file's zones and chunks, for tools that draw or explain it. Thread-safe. */
public interface Inspector {
    /**
     * The bounds of each zone, in file order, which are NULL where all its values are. Long text is cut short, so a
     * bound need not be a value of the zone.
     */
    record ZoneBounds(ColumnVector lower, ColumnVector upper) {}

    /**
     * What a filter made of one zone.
     *
     * @param skippedBy the {@link ScanStats.Skip#level} that ruled it out, or null if none did
     * @param matches how many of its rows match
     */
    record Zone(@Nullable String skippedBy, int matches) {}

    /**
     * What a filter made of the file.
     *
     * @param zones every zone, in file order
     * @param stats those of a scan for the matching rows
     */
    record FilterTrace(List<Zone> zones, ScanStats stats) {}

    /** A value, and how many rows hold it. */
    record ValueRun(@Nullable Object value, int count) {}

    /** Consecutive rows, counted from the blocklet's first. */
    record RowRun(int start, int length) {}

    /**
     * A chunk's (value, row) pairs in order of value, with NULL last.
     *
     * @param values stream {@code d}
     * @param rows stream {@code r}, in which a run may go on from one value to the next
     */
    record InvertedIndex(List<ValueRun> values, List<RowRun> rows) {}

    /**
     * What a chunk keeps beside its pages.
     *
     * @param dictionary its values by id, or null if it has no dictionary
     * @param invertedIndex null if it has none
     */
    record ChunkContents(
            @Nullable ColumnVector dictionary, @Nullable InvertedIndex invertedIndex) {}

    /**
     * Returns the zone bounds of the column at a position in {@link FileLayout#columns}. Those of an array or map are
     * of its lengths, and those of a struct are true where it is not NULL.
     */
    ZoneBounds zoneBounds(int column);

    /** Plans and runs a filter as a scan does, and records what becomes of each zone. */
    FilterTrace trace(Filter filter);

    /**
     * Reads a chunk's dictionary and inverted index.
     *
     * @param column a name as in {@link FileLayout#columns}, in any letter case
     * @throws StaffaException if the file has no such column or blocklet
     */
    ChunkContents chunk(String column, int blocklet);
}
