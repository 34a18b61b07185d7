package io.staffa.benchmarks.spatial;

import static io.staffa.benchmarks.spatial.SpatialReport.STAFFA;
import static io.staffa.benchmarks.spatial.SpatialWorkload.BOX;
import static io.staffa.benchmarks.spatial.SpatialWorkload.BUILD;
import static io.staffa.benchmarks.spatial.SpatialWorkload.BUILD_POINTS;
import static io.staffa.benchmarks.spatial.SpatialWorkload.CIRCLE;
import static io.staffa.benchmarks.spatial.SpatialWorkload.NEAREST;
import static io.staffa.benchmarks.spatial.SpatialWorkload.ROWS;

import io.staffa.benchmarks.contender.parquet.HilbertParquet;
import io.staffa.benchmarks.data.Places;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.run.Rounds;
import io.staffa.benchmarks.run.ScratchFolder;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.WriterOptions;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.DoubleToLongFunction;
import java.util.stream.Stream;

/** Writes some places as one Staffa file, and times it beside each workload's peer. */
public final class SpatialBenchmark {
    private static final int QUERIES = 1000;
    private static final int JOIN_PROBES = 50_000;
    private static final String LUCENE = "lucene";

    private record ParquetLayout(String name, int rowsPerGroup, int rowsPerPage) {}

    private static final List<ParquetLayout> PARQUET_LAYOUTS = List.of(
            new ParquetLayout("parquet-128-row-pages", 16_384, 128),
            new ParquetLayout("parquet-default-pages", Integer.MAX_VALUE, 20_000));

    /** What one run measures, and how. The files go in a temporary folder under {@code root}. */
    public record Settings(List<SpatialWorkload> workloads, WriterOptions layout, double roundSeconds, Path root) {}

    private final Settings settings;
    private final Places places;
    private final Path file;
    private final SpatialReport report;
    private final List<Probe> probes;
    private final Stopwatch stopwatch;

    private SpatialBenchmark(Settings settings, Places places, Path folder, SpatialReport report) {
        this.settings = settings;
        this.places = places;
        this.file = folder.resolve("places.staffa");
        this.report = report;
        this.probes = Probe.near(places, Math.min(JOIN_PROBES, places.count()));
        this.stopwatch =
                new Stopwatch(places, probes.subList(0, Math.min(QUERIES, probes.size())), settings.roundSeconds());
    }

    /** Prints a table for each data set as it goes, and returns the figures under keys such as {@code cities.box}. */
    public static Results run(Settings settings, Map<String, Places> dataSets, PrintWriter out) throws Exception {
        Results results = new Results(dataSets.keySet().stream()
                .flatMap(name -> Stream.concat(
                                Stream.of(Results.SIZE),
                                settings.workloads().stream().map(SpatialWorkload::key))
                        .map(key -> name + "." + key))
                .toList());
        for (Map.Entry<String, Places> dataSet : dataSets.entrySet()) {
            try (ScratchFolder scratch = ScratchFolder.in(Files.createDirectories(settings.root()))) {
                SpatialReport report = new SpatialReport(dataSet.getKey(), results, out);
                report.start(dataSet.getValue().count());
                new SpatialBenchmark(settings, dataSet.getValue(), scratch.path(), report).measure();
            }
        }
        return results;
    }

    private void measure() throws Exception {
        double staffaBuild =
                build(() -> StaffaPlaces.write(places, places.textColumns().size(), file, settings.layout()));
        try (StaffaReader reader = StaffaReader.open(file)) {
            StaffaPlaces staffa = new StaffaPlaces(reader::scan);
            if (wants(BUILD, BUILD_POINTS, BOX, CIRCLE, NEAREST)) {
                Path index = file.resolveSibling(LUCENE);
                buildBesideLucene(staffaBuild, index);
                try (LucenePoints lucene = new LucenePoints(index)) {
                    queryBesideLucene(staffa, lucene);
                }
            }
            if (wants(ROWS)) {
                queryBesideParquet(staffa);
            }
        }
        JoinBenchmark joins = new JoinBenchmark(probes, places, file, settings.layout(), stopwatch, report);
        if (wants(SpatialWorkload.JOIN_WITHIN)) {
            joins.within();
        }
        if (wants(SpatialWorkload.JOIN_NEAREST)) {
            joins.nearest();
        }
        if (wants(SpatialWorkload.JOIN_INTERSECTS)) {
            joins.intersecting();
        }
    }

    private void buildBesideLucene(double staffaBuild, Path index) throws Exception {
        double luceneBuild = build(() -> LucenePoints.write(places, index));
        if (wants(BUILD)) {
            report.time(BUILD, staffaBuild, LUCENE, luceneBuild);
        }
        if (wants(BUILD_POINTS)) {
            Path points = file.resolveSibling("points.staffa");
            double millis = build(() -> StaffaPlaces.write(places, 0, points, settings.layout()));
            report.time(BUILD_POINTS, millis, LUCENE, luceneBuild);
        }
        try (Stream<Path> files = Files.list(index)) {
            long bytes = files.map(Path::toFile).mapToLong(File::length).sum();
            report.size((double) Files.size(file), LUCENE, (double) bytes);
        }
    }

    private void queryBesideLucene(StaffaPlaces staffa, LucenePoints lucene) throws Exception {
        if (wants(BOX)) {
            double own = stopwatch.query(
                    STAFFA, staffa::countInBox, (truth, count) -> truth.inBox(0).count() == count);
            double peer = stopwatch.query(
                    LUCENE,
                    lucene::countInBox,
                    (truth, count) -> isNear(
                            count,
                            LucenePoints.ERROR_DEGREES,
                            margin -> truth.inBox(margin).count()));
            report.time(BOX, own, LUCENE, peer);
        }
        if (wants(CIRCLE)) {
            double own = stopwatch.query(
                    STAFFA,
                    staffa::countInCircle,
                    (truth, count) -> truth.inCircle(0).count() == count);
            double peer = stopwatch.query(
                    LUCENE,
                    lucene::countInCircle,
                    (truth, count) -> isNear(
                            count,
                            LucenePoints.ERROR_METRES,
                            margin -> truth.inCircle(margin).count()));
            report.time(CIRCLE, own, LUCENE, peer);
        }
        if (wants(NEAREST)) {
            double own = stopwatch.query(STAFFA, staffa::nearest, (truth, ids) -> truth.areNearest(ids, 0));
            double peer = stopwatch.query(
                    LUCENE, lucene::nearest, (truth, ids) -> truth.areNearest(ids, LucenePoints.ERROR_METRES));
            report.time(NEAREST, own, LUCENE, peer);
        }
    }

    private void queryBesideParquet(StaffaPlaces staffa) throws Exception {
        BiPredicate<BruteForce, Long> isRight =
                (truth, sum) -> truth.inBox(0).mapToLong(places::checksum).sum() == sum;
        double own = stopwatch.query(STAFFA, staffa::rowsInBox, isRight);
        for (ParquetLayout layout : PARQUET_LAYOUTS) {
            Path path = file.resolveSibling(layout.name());
            HilbertParquet.write(places, path, layout.rowsPerGroup(), layout.rowsPerPage());
            try (HilbertParquet parquet = new HilbertParquet(path)) {
                double peer = stopwatch.query(layout.name(), probe -> parquet.rowsIn(probe.box()), isRight);
                report.time(ROWS, own, layout.name(), peer);
            }
            report.size((double) Files.size(file), layout.name(), (double) Files.size(path));
        }
    }

    private double build(Rounds.Task task) throws Exception {
        return wants(BUILD, BUILD_POINTS) ? stopwatch.fastest(task) : Rounds.millis(task);
    }

    private boolean wants(SpatialWorkload... workloads) {
        return Arrays.stream(workloads).anyMatch(settings.workloads()::contains);
    }

    private static boolean isNear(long count, double error, DoubleToLongFunction countWithMargin) {
        return countWithMargin.applyAsLong(-error) <= count && count <= countWithMargin.applyAsLong(error);
    }
}
