package io.staffa.reader;

import io.staffa.format.Batch;
import io.staffa.format.Geohash;
import io.staffa.format.LongVector;
import io.staffa.format.StaffaException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Counts points by {@link Geohash} cell. */
public final class GeohashCounts {
    private static final int BYTES_PER_CELL = 192;

    private GeohashCounts() {}

    /**
     * Returns how many of a scan's points lie in each cell that has any, reading only their coordinates. Rows that
     * {@link Geohash#filter} never keeps are not counted.
     *
     * @param scan one that is not aggregated
     * @param length the length of the hashes
     * @throws StaffaException if the cells need more than a quarter of the heap
     */
    public static NavigableMap<String, Long> of(Scan scan, String column, int length) {
        // Refuses a wrong length even where there is no row.
        Geohash.encode(0, 0, length);
        long mostCells = Runtime.getRuntime().maxMemory() / 4 / BYTES_PER_CELL;
        Map<String, Long> counts = new HashMap<>();
        try (Result result =
                scan.select(column + ".x", column + ".y", column + ".x_max").execute()) {
            for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                LongVector x = batch.longs(0);
                LongVector y = batch.longs(1);
                for (int row = 0; row < batch.rowCount(); row++) {
                    if (!x.isNull(row) && batch.column(2).isNull(row) && Math.abs(x.doubleAt(row)) <= 180) {
                        counts.merge(Geohash.encode(x.doubleAt(row), y.doubleAt(row), length), 1L, Long::sum);
                    }
                }
                if (counts.size() > mostCells) {
                    throw new StaffaException(
                            "The geohash cells do not fit in memory. Choose a shorter length, or a narrower filter");
                }
            }
        }
        return new TreeMap<>(counts);
    }
}
