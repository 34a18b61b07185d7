package io.staffa.benchmarks.run;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.CountedSession;
import io.staffa.benchmarks.contender.FileRecipe;
import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.hadoop.Cluster;
import io.staffa.benchmarks.hadoop.JobKind;
import io.staffa.benchmarks.hadoop.Route;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.workload.ArraySession;
import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;

/** One run on HDFS: MapReduce jobs through each InputFormat, and then Staffa's lookups through a column group. */
public final class HadoopBenchmark {
    private static final String LOOKUP = "lookup";
    private static final int LEAST_ROUNDS = 3;
    private static final int LOOKUPS = 1000;

    private final Settings settings;
    private final Results results;
    private final Consumer<String> progress;
    private final LineItems data;
    private final Cluster cluster;
    private final Map<String, String> locations = new HashMap<>();

    private HadoopBenchmark(Settings settings, Consumer<String> progress, Cluster cluster) {
        this.settings = settings;
        this.results = new Results(settings.keys());
        this.progress = progress;
        this.cluster = cluster;
        progress.accept("Generating lineitem at scale " + settings.folder().scale());
        this.data = new LineItems(settings.folder().scale());
    }

    /** Returns every key that such a run can measure, in order, with a few words on each. */
    public static Map<String, String> descriptions() {
        Map<String, String> descriptions = new LinkedHashMap<>();
        for (JobKind kind : JobKind.values()) {
            descriptions.put(kind.key(), kind.description());
        }
        descriptions.put(LOOKUP, "a row by key from an open file, no job");
        return descriptions;
    }

    public static Results run(Settings settings, Consumer<String> progress) throws Exception {
        try (ScratchFolder scratch = settings.folder().scratch();
                Cluster cluster = new Cluster(scratch.path())) {
            HadoopBenchmark benchmark = new HadoopBenchmark(settings, progress, cluster);
            for (JobKind kind : JobKind.values()) {
                if (settings.keys().contains(kind.key())) {
                    benchmark.measureJobs(kind);
                }
            }
            for (Contender contender : settings.contenders()) {
                if (contender instanceof StaffaContender && settings.keys().contains(LOOKUP)) {
                    benchmark.measureLookups(contender);
                }
            }
            return benchmark.results;
        }
    }

    /** The routes take turns, so that they share the JIT's state alike. The first round only warms up. */
    private void measureJobs(JobKind kind) throws Exception {
        Map<Route, DoubleStream.Builder> times = new LinkedHashMap<>();
        for (Contender contender : settings.contenders()) {
            Route.of(contender, kind, kind.filter(data)).forEach(route -> times.put(route, DoubleStream.builder()));
        }
        progress.accept("Running the job " + kind.key());
        JobKind.Answer expected = kind.answer(data);
        for (Route route : times.keySet()) {
            Cluster.Outcome outcome = runChecked(kind, route, expected);
            results.add(kind.key() + Results.BYTES, route.name(), outcome.bytes());
            results.add(kind.key() + Results.TASKS, route.name(), outcome.tasks());
        }
        long start = System.nanoTime();
        double leastNanos = settings.roundSeconds() * 1e9 * times.size();
        for (int round = 0; round < LEAST_ROUNDS || System.nanoTime() - start < leastNanos; round++) {
            for (Map.Entry<Route, DoubleStream.Builder> entry : times.entrySet()) {
                entry.getValue().add(runChecked(kind, entry.getKey(), expected).millis());
            }
        }
        times.forEach((route, millis) -> results.add(kind.key(), route.name(), Rounds.median(millis.build())));
    }

    private Cluster.Outcome runChecked(JobKind kind, Route route, JobKind.Answer expected) throws Exception {
        Cluster.Outcome outcome = cluster.run(kind, route, location(route.file()));
        check(route.name(), kind.key(), outcome.answer(), expected);
        return outcome;
    }

    /** The keys that are counted are not those that warm the reader up. */
    private void measureLookups(Contender staffa) throws Exception {
        String location = location(staffa.trial(Workload.R4_GROUP).orElseThrow().file());
        CountedSession counted = StaffaContender.counted(cluster.open(location));
        Random random = new Random(1);
        try (Session session = counted.session();
                Session oracle = new ArraySession(data)) {
            lookUp(session, oracle, random);
            long bytesBefore = Cluster.bytesRead();
            long callsBefore = counted.reads().get().calls();
            results.add(LOOKUP, staffa.name(), lookUp(session, oracle, random));
            results.add(LOOKUP + Results.BYTES, staffa.name(), (Cluster.bytesRead() - bytesBefore) / (double) LOOKUPS);
            results.add(
                    LOOKUP + Results.CALLS,
                    staffa.name(),
                    (counted.reads().get().calls() - callsBefore) / (double) LOOKUPS);
        }
    }

    private double lookUp(Session session, Session oracle, Random random) throws Exception {
        DoubleStream.Builder times = DoubleStream.builder();
        for (int i = 0; i < LOOKUPS; i++) {
            long key = data.numbers(Column.ORDER_KEY)[random.nextInt(data.rowCount())];
            long expected = oracle.lookupOrder(key);
            times.add(Rounds.millis(
                    () -> check(StaffaContender.DEFAULT_NAME, LOOKUP, session.lookupOrder(key), expected)));
        }
        return Rounds.median(times.build());
    }

    private String location(FileRecipe recipe) throws Exception {
        String location = locations.get(recipe.fileName());
        if (location == null) {
            Path file = settings.folder().file(recipe);
            if (!settings.reuse() || !Files.exists(file)) {
                progress.accept("Writing " + recipe.fileName());
                try (ScratchFolder scratch = settings.folder().scratch()) {
                    Path written = scratch.path().resolve(recipe.fileName());
                    recipe.writer().write(data, written);
                    Files.move(written, file, StandardCopyOption.REPLACE_EXISTING);
                }
            }
            location = cluster.upload(file);
            locations.put(recipe.fileName(), location);
        }
        return location;
    }

    private static void check(String name, String key, Object answer, Object expected) {
        if (!answer.equals(expected)) {
            throw new IllegalStateException(name + " answered " + key + " with " + answer + ", not " + expected);
        }
    }
}
