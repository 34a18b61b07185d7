package io.staffa.benchmarks.spatial;

import io.staffa.benchmarks.contender.staffa.Layout;
import io.staffa.benchmarks.data.Places;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** Small searches among the same places, in one file and in a table of many, to show what the files cost. */
public final class ManyFiles {
    public static final Layout TABLE = new Layout(64);

    private static final int PROBES = 500;

    /** A search, and the order of the rows that it is made in. */
    public enum Search {
        LOOKUP("id"),
        NEAREST("kd(p)");

        private final String sortKey;

        Search(String sortKey) {
            this.sortKey = sortKey;
        }

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Places places;
    private final Stopwatch stopwatch;
    private final int[] ids;

    public ManyFiles(int rows, double roundSeconds) {
        this.places = Places.clustered(rows);
        this.stopwatch = new Stopwatch(places, Probe.near(places, PROBES), roundSeconds);
        this.ids = new SplittableRandom(5).ints(PROBES, 0, rows).toArray();
    }

    public void write(Search search, Path folder) {
        WriterOptions sorted = WriterOptions.defaults().sortBy(search.sortKey);
        for (Layout layout : List.of(Layout.FILE, TABLE)) {
            StaffaPlaces.write(
                    places,
                    places.textColumns().size(),
                    schema -> layout.create(folder.resolve(layout.name()), schema, sorted));
        }
    }

    public double millis(Search search, Layout layout, Path folder) throws Exception {
        try (Layout.Opened rows = layout.open(folder.resolve(layout.name()))) {
            return switch (search) {
                case LOOKUP ->
                    stopwatch.query(
                            layout.name(),
                            probe -> StaffaPlaces.checksum(rows.lookups().apply(ids[probe.id()]))
                                    == places.checksum(ids[probe.id()]),
                            (unused, isRight) -> isRight);
                case NEAREST ->
                    stopwatch.query(
                            layout.name(),
                            new StaffaPlaces(rows.scans())::nearest,
                            (truth, found) -> truth.areNearest(found, 0));
            };
        }
    }
}
