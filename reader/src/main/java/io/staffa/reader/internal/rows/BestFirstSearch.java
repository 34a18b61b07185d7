package io.staffa.reader.internal.rows;

import static io.staffa.format.internal.Zones.ZONE_ROWS;
import static java.util.Objects.requireNonNull;

import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.stats.Level;
import io.staffa.reader.internal.scan.BlockletQueue;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Scanner;
import io.staffa.reader.internal.scan.SplitPlan;
import io.staffa.reader.internal.scan.Wave;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Visits splits, blocklets and zones in order of their bounds, until none can beat the rows that a ranking has kept.
 * Where bounds settle little, as under a rare filter, hopping between zones costs more than it saves. So after a
 * while, the rest is scanned a blocklet at a time, on every thread.
 */
final class BestFirstSearch<B> {
    private static final int WHOLE = -1;
    private static final int ZONES_VISITED_SINGLY = 64;
    private static final int MOST_PER_WAVE = 64;
    private static final int BLOCKLETS_PER_WAVE = 32;

    private final Execution execution;
    private final Scanner scanner;
    private final Ranking<B> ranking;
    private final PriorityQueue<Unit<B>> units;

    /** By blocklet that has been opened, the zones that have been visited. */
    private final Map<Long, BitSet> visited = new HashMap<>(4);

    private final Set<Long> blockletsRead = new HashSet<>(4);

    /** The blocklets that the scan of the rest has been given. */
    private final Set<Long> taken = new HashSet<>(4);

    private long openBlocklet = -1;
    private int zonesLeft = ZONES_VISITED_SINGLY;

    /**
     * A split, a blocklet or a zone.
     *
     * @param leastId an id that none of its rows is below
     * @param zones how many a blocklet has
     */
    private record Unit<B>(B bound, long leastId, int blocklet, int zone, int zones) {
        int position() {
            return (int) (leastId >>> Scanner.ROW_BITS);
        }

        long item() {
            return BlockletQueue.itemOf(position(), blocklet);
        }
    }

    private BestFirstSearch(Execution execution, Ranking<B> ranking) {
        this.execution = execution;
        this.scanner = execution.scanner();
        this.ranking = ranking;
        this.units = new PriorityQueue<>((one, other) -> {
            int order = ranking.compare(one.bound, other.bound);
            return order != 0 ? order : Long.compare(one.leastId, other.leastId);
        });
    }

    /** Returns the ids of the best rows, in order. */
    static <B> long[] run(Execution execution, Ranking<B> ranking) {
        new BestFirstSearch<>(execution, ranking).search();
        return ranking.finish();
    }

    private void search() {
        Level splits = execution.source()::bounds;
        for (int position : execution.candidates()) {
            units.add(new Unit<>(
                    ranking.boundOf(splits, position), (long) position << Scanner.ROW_BITS, WHOLE, WHOLE, 0));
        }
        int width = Math.max(1, Math.min(MOST_PER_WAVE, ranking.likelyUnits()));
        boolean spansRemoteFiles = execution.spansRemoteFiles();
        while (zonesLeft > 0 && hasPromisingUnit()) {
            if (spansRemoteFiles || scanner.isRemote()) {
                visitWave(width);
                width = Math.min(MOST_PER_WAVE, 2 * width);
            } else {
                Unit<B> unit = takeIfTight();
                if (unit != null) {
                    visit(unit);
                }
            }
        }
        if (hasPromisingUnit()) {
            scanRest();
        }
        units.forEach(this::countOutranked);
    }

    private boolean hasPromisingUnit() {
        return !units.isEmpty() && !isOutranked(units.element());
    }

    /** Takes the first unit, or puts it back with a tighter bound. */
    private @Nullable Unit<B> takeIfTight() {
        Unit<B> unit = units.remove();
        B tighter = ranking.tightened(unit.bound);
        if (tighter == null) {
            return unit;
        }
        units.add(new Unit<>(tighter, unit.leastId, unit.blocklet, unit.zone, unit.zones));
        return null;
    }

    private void visit(Unit<B> unit) {
        if (unit.blocklet == WHOLE) {
            expandSplit(unit.position());
        } else if (unit.zone == WHOLE) {
            expandBlocklet(unit);
        } else {
            visitZone(unit);
            zonesLeft--;
        }
    }

    /** Where calls are dear, reading some units in vain is cheaper than waiting to learn whether they are needed. */
    private void visitWave(int width) {
        List<Unit<B>> next = new ArrayList<>();
        while (next.size() < width && hasPromisingUnit()) {
            Optional.ofNullable(takeIfTight()).ifPresent(next::add);
        }
        try (Wave wave = scanner.newWave(ranking.columns())) {
            Map<Long, BitSet> zones = new HashMap<>();
            for (Unit<B> unit : next) {
                if (unit.blocklet == WHOLE) {
                    wave.addFile(unit.position());
                } else if (unit.zone == WHOLE) {
                    wave.addBounds(unit.item());
                } else {
                    zones.computeIfAbsent(unit.item(), first -> new BitSet()).set(unit.zone);
                }
            }
            zones.forEach(wave::addZones);
            wave.start();
            for (Unit<B> unit : next) {
                if (isOutranked(unit)) {
                    units.add(unit);
                } else {
                    visit(unit);
                }
            }
        }
    }

    private void scanRest() {
        Rest rest = new Rest();
        if (!scanner.isRemote()) {
            execution.forEachOf(rest, this::scanBlocklet);
            return;
        }
        while (rest.hasNext()) {
            List<Long> items = new ArrayList<>();
            while (items.size() < BLOCKLETS_PER_WAVE && rest.hasNext()) {
                items.add(rest.nextLong());
            }
            try (Wave wave = scanner.newWave(ranking.columns())) {
                items.forEach(wave::addBlocklet);
                wave.start();
                execution.forEachOf(items.stream().mapToLong(Long::longValue).iterator(), this::scanBlocklet);
            }
        }
    }

    private void expandSplit(int position) {
        openBlocklet = -1;
        SplitPlan plan = scanner.enter(position);
        if (ranking.addFromIndex(scanner)) {
            return;
        }
        scanner.prepare(position);
        Level level = scanner.blockletLevel().remembering();
        for (int blocklet = plan.firstBlocklet(); blocklet < plan.endBlocklet(); blocklet++) {
            Footer.Blocklet entry = plan.view().file().blocklet(blocklet);
            offer(new Unit<>(
                    ranking.boundOf(level, blocklet), scanner.idOf(entry.firstRow()), blocklet, WHOLE, entry.zones()));
        }
    }

    private void expandBlocklet(Unit<B> unit) {
        openBlocklet = scanner.open(unit.item()) ? unit.item() : -1;
        if (openBlocklet >= 0) {
            visited.put(openBlocklet, new BitSet());
            Level level = scanner.zoneLevel();
            int outranked = 0;
            for (int zone = 0; zone < unit.zones; zone++) {
                if (scanner.mayMatch(zone)) {
                    B bound = ranking.boundOf(level, zone);
                    long leastId = unit.leastId + (long) zone * ZONE_ROWS;
                    if (ranking.isOutranked(bound, leastId)) {
                        outranked++;
                    } else {
                        units.add(new Unit<>(bound, leastId, unit.blocklet, zone, 1));
                    }
                }
            }
            scanner.countOutrankedZones(outranked);
        }
    }

    private void visitZone(Unit<B> unit) {
        if (openBlocklet != unit.item()) {
            openBlocklet = unit.item();
            scanner.open(openBlocklet);
            scanner.revisit(blockletsRead.contains(openBlocklet));
        }
        requireNonNull(visited.get(openBlocklet)).set(unit.zone);
        blockletsRead.add(openBlocklet);
        scanner.moveToZone(unit.zone);
        if (scanner.selectMatches()) {
            ranking.add(scanner);
        }
    }

    private void offer(Unit<B> unit) {
        if (isOutranked(unit)) {
            countOutranked(unit);
        } else {
            units.add(unit);
        }
    }

    private boolean isOutranked(Unit<B> unit) {
        return ranking.isOutranked(unit.bound, unit.leastId);
    }

    private void countOutranked(Unit<B> unit) {
        if (unit.blocklet == WHOLE) {
            scanner.countOutranked(execution.source().split(unit.position()).totals());
        } else if (unit.zone == WHOLE) {
            scanner.countOutrankedBlocklet(unit.zones);
        } else if (!taken.contains(unit.item())) {
            scanner.countOutrankedZones(1);
        }
    }

    private void scanBlocklet(Scanner own) {
        long item = BlockletQueue.itemOf(own.plan().position(), own.blocklet());
        BitSet done = visited.get(item);
        if (done != null) {
            own.revisit(blockletsRead.contains(item));
        } else if (ranking.isOutranked(
                ranking.boundOf(own.blockletLevel(), own.blocklet()),
                own.idOf(own.blockletEntry().firstRow()))) {
            own.countOutrankedBlocklet(own.blockletEntry().zones());
            return;
        }
        Level level = own.zoneLevel();
        while (own.nextZone()) {
            int zone = own.selection().zone();
            if (done != null && done.get(zone)) {
                continue;
            }
            if (ranking.isOutranked(ranking.boundOf(level, zone), own.idOf(own.zoneFirstRow()))) {
                own.countOutrankedZones(1);
            } else if (own.selectMatches()) {
                ranking.add(own);
            }
        }
    }

    /** The blocklets of the remaining units, each once, and the most promising first. */
    private final class Rest implements PrimitiveIterator.OfLong {
        private PrimitiveIterator.OfLong pending = LongStream.empty().iterator();

        @Override
        public boolean hasNext() {
            while (!pending.hasNext()) {
                if (!hasPromisingUnit()) {
                    return false;
                }
                Unit<B> unit = units.remove();
                if (unit.blocklet == WHOLE) {
                    pending = new BlockletQueue(
                            execution, IntStream.of(unit.position()).iterator());
                } else if (taken.add(unit.item())) {
                    pending = LongStream.of(unit.item()).iterator();
                }
            }
            return true;
        }

        @Override
        public long nextLong() {
            return pending.nextLong();
        }
    }
}
