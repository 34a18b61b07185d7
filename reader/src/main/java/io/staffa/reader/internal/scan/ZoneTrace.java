package io.staffa.reader.internal.scan;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.internal.file.StaffaFile;
import io.staffa.reader.ScanStats;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Follows one scan, and records which level ruled out each zone, where its counters only tell how many. */
public final class ZoneTrace {
    private final StaffaFile file;
    private final @Nullable String[] levels;
    private final int[] matches;

    /** Takes, by zone, the level that ruled it out, if any, and how many of its rows match. */
    public interface Report<T> {
        T of(@Nullable String[] levels, int[] matches, ScanStats stats);
    }

    private ZoneTrace(StaffaFile file) {
        this.file = file;
        this.matches = new int[Math.toIntExact(file.zoneCount())];
        this.levels = new String[matches.length];
    }

    /** Runs an execution that covers the whole file and has not started. */
    public static <T> T of(Execution execution, Report<T> report) {
        return new ZoneTrace(execution.scanner().enter(0).view().file()).follow(execution, report);
    }

    /** Gives a level those of a blocklet's zones that are now ruled out, and were not before. */
    void skip(String level, int blocklet, IntPredicate isRuledOut) {
        int first = (int) file.zonesBefore(blocklet);
        for (int zone = 0; zone < file.blocklet(blocklet).zones(); zone++) {
            if (levels[first + zone] == null && isRuledOut.test(zone)) {
                levels[first + zone] = level;
            }
        }
    }

    private <T> T follow(Execution execution, Report<T> report) {
        SplitPlan plan = execution.scanner().plan();
        execution.trace = this;
        for (int blocklet = 0; blocklet < file.blockletCount(); blocklet++) {
            if (blocklet < plan.firstBlocklet || blocklet >= plan.endBlocklet) {
                skip(plan.outerLevel(), blocklet, any -> true);
            }
        }
        long rows = 0;
        for (Scanner scanner = execution.scanner(); execution.nextMatches(); ) {
            int blocklet = scanner.workspace().blocklet();
            long zone = (scanner.zoneFirstRow() - file.blocklet(blocklet).firstRow()) / ZONE_ROWS;
            int count = scanner.workspace().selection().count();
            matches[(int) (file.zonesBefore(blocklet) + zone)] = count;
            rows += count;
            scanner.countZone();
        }
        return report.of(levels, matches, execution.stats(rows));
    }
}
