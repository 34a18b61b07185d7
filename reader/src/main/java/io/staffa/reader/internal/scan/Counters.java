package io.staffa.reader.internal.scan;

import io.staffa.format.internal.index.IndexKind;
import io.staffa.reader.ScanStats;
import io.staffa.reader.internal.source.Totals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** What a scan has read and skipped, and what its planner chose. Not thread-safe: each thread has its own. */
final class Counters {
    static final String FILE_BOUNDS = "file min/max";
    static final String KEY = "sort key";
    static final String BLOCKLET_BOUNDS = "blocklet min/max";
    static final String ZONE_BOUNDS = "zone min/max";

    /** Blocklets and zones, by the level that ruled them out. */
    private final Map<String, long[]> skipped = new LinkedHashMap<>();
    /** How many blocklets each note holds for, or 0 if it holds for the file. */
    private final Map<Supplier<String>, Integer> notes = new LinkedHashMap<>();

    long blockletsRead;
    long zonesRead;
    long zonesFromMetadata;

    static String levelOf(IndexKind kind) {
        return kind.name() + " index";
    }

    void skip(String level, long blocklets, long zones) {
        if (zones > 0 || blocklets > 0) {
            long[] counts = skipped.computeIfAbsent(level, name -> new long[2]);
            counts[0] += blocklets;
            counts[1] += zones;
        }
    }

    /** Records a choice. It is put into words only if someone asks, and equal ones are counted together. */
    void note(Supplier<String> choice, int blocklets) {
        notes.merge(choice, blocklets, Integer::sum);
    }

    /** Takes the levels that are listed first, even where they ruled nothing out. */
    ScanStats toStats(Totals all, List<String> levels, long rowsReturned, List<String> moreNotes) {
        Counters sum = new Counters();
        levels.forEach(level -> sum.skipped.put(level, new long[2]));
        sum.add(this);
        List<ScanStats.Skip> skips = new ArrayList<>();
        sum.skipped.forEach((level, counts) -> skips.add(new ScanStats.Skip(level, counts[0], counts[1])));
        Set<String> words = new LinkedHashSet<>();
        sum.notes.forEach((note, blocklets) -> words.add(note.get()
                + (blocklets == 0 ? "" : " (" + blocklets + (blocklets == 1 ? " blocklet)" : " blocklets)"))));
        words.addAll(moreNotes);
        return new ScanStats(
                all.blocklets(),
                sum.blockletsRead,
                all.zones(),
                sum.zonesRead,
                sum.zonesFromMetadata,
                rowsReturned,
                List.copyOf(skips),
                List.copyOf(words));
    }

    void add(Counters other) {
        other.skipped.forEach((level, counts) -> skip(level, counts[0], counts[1]));
        other.notes.forEach(this::note);
        blockletsRead += other.blockletsRead;
        zonesRead += other.zonesRead;
        zonesFromMetadata += other.zonesFromMetadata;
    }
}
