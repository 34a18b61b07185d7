package io.staffa.benchmarks.spatial;

import static io.staffa.benchmarks.spatial.SpatialReport.STAFFA;

import io.staffa.benchmarks.data.Places;
import io.staffa.format.Batch;
import io.staffa.format.Geometries;
import io.staffa.reader.Result;
import io.staffa.table.JoinSide;
import io.staffa.table.SpatialJoin;
import io.staffa.table.Table;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Geometry;

/** Joins the probes to the places: Staffa from its files, and JTS from memory. */
record JoinBenchmark(
        List<Probe> probes, Places places, Path file, WriterOptions layout, Stopwatch stopwatch, SpatialReport report) {
    private static final String JTS = "jts-strtree";

    private record Timed(double millis, int[][] placesByProbe) {}

    void within() throws Exception {
        TreeJoins trees = new TreeJoins(probes, List.of(), places);
        compare(
                SpatialWorkload.JOIN_WITHIN,
                staffa(
                        JoinBenchmark::point,
                        (left, right) -> SpatialJoin.withinMetres(left, right, Probe.RADIUS_METRES)),
                List.of(trees::withinByTreeOfPlaces, trees::withinByTreeOfProbes),
                (truth, ids) -> Arrays.equals(truth.inCircle(0).toArray(), ids));
    }

    void nearest() throws Exception {
        compare(
                SpatialWorkload.JOIN_NEAREST,
                staffa(JoinBenchmark::point, (left, right) -> SpatialJoin.nearest(left, right, Probe.NEAREST)),
                List.of(new TreeJoins(probes, List.of(), places)::nearest),
                (truth, ids) -> truth.areNearest(ids, 0));
    }

    void intersecting() throws Exception {
        TreeJoins trees =
                new TreeJoins(probes, probes.stream().map(Probe::diamond).toList(), places);
        compare(
                SpatialWorkload.JOIN_INTERSECTS,
                staffa(Probe::diamond, SpatialJoin::intersecting),
                List.of(trees::intersectingByTreeOfPlaces, trees::intersectingByTreeOfProbes),
                (truth, ids) -> Arrays.equals(truth.inDiamond().toArray(), ids));
    }

    /** Brute force checks the first probes, and the contenders must agree on the rest. JTS's best plan counts. */
    private void compare(
            SpatialWorkload workload, Timed own, List<Supplier<Pairs>> plans, BiPredicate<BruteForce, int[]> isRight)
            throws Exception {
        stopwatch.check(STAFFA, Arrays.asList(own.placesByProbe()), isRight);
        double least = Double.POSITIVE_INFINITY;
        for (Supplier<Pairs> plan : plans) {
            Timed peer = time(plan);
            for (Probe probe : probes) {
                if (!Arrays.equals(metres(probe, own), metres(probe, peer))) {
                    throw new IOException(STAFFA + " and " + JTS + " differ in " + workload.key() + " at " + probe);
                }
            }
            least = Math.min(least, peer.millis());
        }
        report.time(workload, own.millis(), JTS, least);
    }

    private double[] metres(Probe probe, Timed join) {
        return IntStream.of(join.placesByProbe()[probe.id()])
                .mapToDouble(place -> probe.metresTo(places, place))
                .sorted()
                .toArray();
    }

    private Timed staffa(Function<Probe, Geometry> shape, BiFunction<JoinSide, JoinSide, SpatialJoin> join)
            throws Exception {
        Path probeFile = file.resolveSibling("probes.staffa");
        StaffaPlaces.write(probes, shape, probeFile, layout);
        return time(() -> {
            Pairs pairs = new Pairs();
            try (Table left = Table.open(probeFile);
                    Table right = Table.open(file);
                    Result result = join.apply(
                                    JoinSide.of(left).select("probe"),
                                    JoinSide.of(right).select("id"))
                            .execute()) {
                for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                    for (int row = 0; row < batch.rowCount(); row++) {
                        pairs.add(batch.longs(0).longAt(row), batch.longs(1).longAt(row));
                    }
                }
            }
            return pairs;
        });
    }

    private Timed time(Supplier<Pairs> join) throws Exception {
        Pairs[] last = {new Pairs()};
        double millis = stopwatch.fastest(() -> last[0] = join.get());
        return new Timed(millis, last[0].byProbe(probes.size()));
    }

    private static Geometry point(Probe probe) {
        return Geometries.point(probe.longitude(), probe.latitude());
    }
}
