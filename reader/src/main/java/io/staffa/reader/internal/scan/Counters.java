package io.staffa.reader.internal.scan;

import io.staffa.reader.ScanStats;
import java.util.Arrays;
import java.util.List;

/** What a scan has read and skipped. */
final class Counters {
    private static final Level[] LEVELS = Level.values();

    private final long[] skipped = new long[2 * LEVELS.length];
    long blockletsRead;
    long zonesRead;
    long zonesFromMetadata;

    void skip(Level level, long blocklets, long zones) {
        skipped[slot(level)] += blocklets;
        skipped[slot(level) + 1] += zones;
    }

    List<ScanStats.Skip> skipsWith(Counters other) {
        return Arrays.stream(LEVELS)
                .map(level -> new ScanStats.Skip(
                        level.label,
                        skipped[slot(level)] + other.skipped[slot(level)],
                        skipped[slot(level) + 1] + other.skipped[slot(level) + 1]))
                .toList();
    }

    @SuppressWarnings("EnumOrdinal")
    private static int slot(Level level) {
        return 2 * level.ordinal();
    }
}
