package io.staffa.benchmarks.limits;

import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.run.Rounds;
import io.staffa.benchmarks.run.ScratchFolder;
import io.staffa.benchmarks.run.Settings;
import io.staffa.benchmarks.workload.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Times lineitem of one scale on one thread, with every answer checked. */
final class RowGrowth {
    record Line(String key, String description) {}

    static final List<Line> LINES = List.of(
            new Line("write", "Write, ns per row"),
            new Line("R1", "Sum four columns, ns per row"),
            new Line("R3", "Five equality filters, ns per row"),
            new Line("Q6", "TPC-H Q6, ns per row"),
            new Line("R2", "Look up a random key, ns"),
            new Line("R4", "Fetch a random row, ns"),
            new Line("open+R2", "Open, look up a key, close, ns"));

    private static final double NANOS_PER_MILLI = 1e6;
    private static final StaffaContender STAFFA = new StaffaContender(StaffaContender.DEFAULT_NAME, List.of());

    private final double roundSeconds;
    private final GrowthFile.Answers answers;
    private int calls;

    private interface Call {
        boolean agrees(GrowthFile.Probe probe) throws Exception;
    }

    private RowGrowth(double roundSeconds, GrowthFile.Answers answers) {
        this.roundSeconds = roundSeconds;
        this.answers = answers;
    }

    /** Returns the figures of each scale, by key. Writing has none if the file is reused. */
    static List<Map<String, Double>> measure(Settings settings, Path folder, double small, double large)
            throws Exception {
        return List.of(
                measure(settings, new GrowthFile(folder, small), small),
                measure(settings, new GrowthFile(folder, large), small));
    }

    private static Map<String, Double> measure(Settings settings, GrowthFile file, double warmingScale)
            throws Exception {
        long writing = 0;
        if (!settings.reuse() || !Files.exists(file.path())) {
            // Otherwise the smaller scale would pay for the JIT, and hide any growth.
            try (ScratchFolder scratch = ScratchFolder.in(file.folder())) {
                new GrowthFile(scratch.path(), warmingScale).write();
            }
            writing = file.write();
        }
        GrowthFile.Answers answers = file.answers();
        Map<String, Double> figures = new RowGrowth(settings.roundSeconds(), answers).read(file.path());
        if (writing > 0) {
            figures.put("write", (double) writing / answers.rows);
        }
        return figures;
    }

    private Map<String, Double> read(Path file) throws Exception {
        Map<String, Double> figures = new HashMap<>();
        try (Session session = STAFFA.open(file)) {
            figures.put("R1", nanos(probe -> session.sumFourColumns() == answers.fourColumns) / answers.rows);
            figures.put("R3", nanos(probe -> session.manyFilters() == answers.manyFilters) / answers.rows);
            figures.put("Q6", nanos(probe -> session.q6() == answers.q6) / answers.rows);
            figures.put("R2", nanos(probe -> session.lookupOrder(probe.orderKey()) == probe.checksum()));
            figures.put("R4", nanos(probe -> session.fetch(new long[] {probe.row()}) == probe.checksum()));
        }
        figures.put("open+R2", nanos(probe -> {
            try (Session session = STAFFA.open(file)) {
                return session.lookupOrder(probe.orderKey()) == probe.checksum();
            }
        }));
        return figures;
    }

    private double nanos(Call call) throws Exception {
        return NANOS_PER_MILLI
                * Rounds.medianMillis(roundSeconds, () -> {
                    GrowthFile.Probe probe = answers.probes.get(calls++ % answers.probes.size());
                    return Rounds.millis(() -> LimitCase.require(call.agrees(probe), "a query on lineitem"));
                });
    }
}
