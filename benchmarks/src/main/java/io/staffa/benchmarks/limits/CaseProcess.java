package io.staffa.benchmarks.limits;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.management.GarbageCollectionNotificationInfo;
import io.staffa.benchmarks.run.Refusals;
import io.staffa.benchmarks.run.Rounds;
import io.staffa.benchmarks.run.ScratchFolder;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/** Runs one case in a JVM of its own. The arguments are its key, the scale, its file, and where the figures go. */
public final class CaseProcess {
    private CaseProcess() {}

    public static void main(String[] arguments) throws Exception {
        LimitCase chosen = LimitsBenchmark.cases(Double.parseDouble(arguments[1])).stream()
                .filter(candidate -> candidate.key().equals(arguments[0]))
                .findFirst()
                .orElseThrow();
        Path file = Path.of(arguments[2]);
        AtomicLong peak = watchHeap();
        Map<String, Number> figures = new LinkedHashMap<>();
        if (!Files.exists(file)) {
            figures.put("write", Rounds.millis(() -> chosen.write(file)));
        }
        Refusals.millis(() -> Rounds.millis(() -> chosen.check(file))).ifPresent(millis -> figures.put("read", millis));
        figures.put("size", ScratchFolder.bytesIn(file));
        // A short case may end before any collection.
        long used = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        figures.put("heap", peak.get() == 0 ? used : peak.get());
        new ObjectMapper().writeValue(Path.of(arguments[3]).toFile(), figures);
    }

    /** Follows the most heap that a collection has left in use. Before one, any program may fill its heap. */
    private static AtomicLong watchHeap() {
        List<String> pools = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getName)
                .toList();
        AtomicLong peak = new AtomicLong();
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            ((NotificationEmitter) collector)
                    .addNotificationListener(
                            (notification, unused) -> peak.accumulateAndGet(
                                    usedAfter((CompositeData) notification.getUserData(), pools), Math::max),
                            null,
                            null);
        }
        return peak;
    }

    private static long usedAfter(CompositeData collection, List<String> pools) {
        return GarbageCollectionNotificationInfo.from(collection)
                .getGcInfo()
                .getMemoryUsageAfterGc()
                .entrySet()
                .stream()
                .filter(pool -> pools.contains(pool.getKey()))
                .mapToLong(pool -> pool.getValue().getUsed())
                .sum();
    }
}
