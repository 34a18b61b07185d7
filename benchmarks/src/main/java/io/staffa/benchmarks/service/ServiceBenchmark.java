package io.staffa.benchmarks.service;

import static io.staffa.benchmarks.service.ServiceReport.POSTGIS;
import static io.staffa.benchmarks.service.ServiceReport.POSTGIS_BY_CATEGORY;
import static io.staffa.benchmarks.service.ServiceReport.REDIS;
import static io.staffa.benchmarks.service.ServiceReport.STAFFA;

import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.run.KeptData;
import io.staffa.benchmarks.run.ScratchFolder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Measures {@code staffa serve} and {@code staffa follow} beside Redis and PostGIS, which it starts and stops. */
public final class ServiceBenchmark {
    public static final double ROUND_SECONDS = 1;
    /** Enough to outlast the feed's deletes. */
    public static final int LEAST_POINTS = 20_000;

    private static final List<Work> ALL_WORK = List.of(Work.values());
    private static final int MOST_REQUESTS = 2_000_000;
    private static final int CHECKED_REQUESTS = 40;
    private static final int POINTS_PER_BACKLOG_TRANSACTION = 250;
    private static final int SPARE_PLACES = 100_000;
    /** PostGIS has a sphere that is 3 cm smaller. */
    private static final double MARGIN_METRES = 0.1;
    /** Redis snaps positions to a grid, and has a larger sphere. */
    private static final double REDIS_MARGIN_METRES = 1;

    private final Programs programs;
    private final Path scratch;
    private final double roundSeconds;
    private final Consumer<String> progress;
    private final LivePlaces places;
    private final List<Request> requests;
    private final Results results = new Results();
    private final RequestTimer timer;

    public ServiceBenchmark(
            Programs programs, Path scratch, int points, double roundSeconds, Consumer<String> progress) {
        this.programs = programs;
        this.scratch = scratch;
        this.roundSeconds = roundSeconds;
        this.progress = progress;
        this.places = new LivePlaces(points, (int) (SPARE_PLACES * Math.max(1, roundSeconds)));
        this.requests = Request.seeded(places, Math.min(points, MOST_REQUESTS));
        this.timer = new RequestTimer(requests, roundSeconds, results, progress);
    }

    public Results run(KeptData kept) throws Exception {
        Path postgresData = kept.folder(
                        "postgres-" + places.firstCount(),
                        folder -> Postgres.prepare(programs, scratch, folder.resolve("data"), places))
                .resolve("data");
        Path redisData =
                kept.folder("redis-" + places.firstCount(), folder -> Redis.prepare(programs, scratch, folder, places));
        // The launcher may have to build first.
        ServerProcess.run(scratch, List.of(programs.staffa().toString(), "--version"));
        try (Postgres postgres = Postgres.onCopyOf(postgresData, programs, scratch);
                Connection connection = postgres.connect()) {
            List<Contender> postgis = postgis(postgres, connection);
            StaffaCommands staffa = new StaffaCommands(programs.staffa(), scratch, postgres.address());
            progress.accept("Copying the table with staffa follow");
            results.add(ServiceReport.COPY, STAFFA, staffa.followOnce());
            results.add(Results.SIZE, STAFFA, ScratchFolder.bytesIn(staffa.table()));
            try (ServerProcess server = staffa.serve();
                    RedisClient client = StaffaCommands.connect(server)) {
                Contender node = started(new Contender(STAFFA, server, client, ALL_WORK, MARGIN_METRES));
                measureQuiet(node, postgis, redisData);
                PostgisTable.dropSphericalIndexes(connection, places);
                measureFed(new FeedBenchmark(staffa, node, new Changes(connection, places), results), client);
            }
        }
        return results;
    }

    private List<Contender> postgis(Postgres postgres, Connection connection) throws SQLException {
        ServerProcess server = postgres.process();
        Contender plain =
                started(new Contender(POSTGIS, server, new PostgisClient(connection, false), ALL_WORK, MARGIN_METRES));
        PostgisTable.prewarm(connection);
        results.add(Results.SIZE, POSTGIS, PostgisTable.bytes(connection));
        Client byCategory = new PostgisClient(connection, true);
        return List.of(
                plain,
                new Contender(
                        POSTGIS_BY_CATEGORY, server, byCategory, List.of(Work.NEAREST_OF_CATEGORY), MARGIN_METRES));
    }

    private void measureQuiet(Contender node, List<Contender> postgis, Path redisData) throws Exception {
        progress.accept("Starting Redis");
        results.add(Results.SIZE, REDIS, ScratchFolder.bytesIn(redisData));
        try (Redis redis = new Redis(programs, scratch, redisData);
                RedisClient client = redis.connect()) {
            Contender peer = started(new Contender(
                    REDIS,
                    redis.process(),
                    client,
                    List.of(Work.CIRCLE, Work.CIRCLE_WITH_POSITIONS, Work.ROW),
                    REDIS_MARGIN_METRES));
            List<Contender> contenders =
                    Stream.concat(Stream.of(node, peer), postgis.stream()).toList();
            progress.accept("Timing requests");
            check(contenders);
            timer.measure("", contenders);
            results.add(ServiceReport.CIRCLE_ROWS, STAFFA, meanRowsInCircle(node.client()));
        }
    }

    private void measureFed(FeedBenchmark benchmark, RedisClient client) throws Exception {
        progress.accept("Timing requests and commits under the feed");
        benchmark.steady(timer, roundSeconds);
        check(List.of(benchmark.node()));
        progress.accept("Catching up");
        benchmark.catchUp(places.firstCount() / POINTS_PER_BACKLOG_TRANSACTION);
        check(List.of(benchmark.node()));
        long rows = client.jedis().zcard(RedisClient.TABLE);
        if (rows != places.count()) {
            throw new IllegalStateException("Staffa has " + rows + " rows after the feed, not " + places.count());
        }
    }

    /** Asks a server that has just been started for its first answer. */
    private Contender started(Contender contender) throws SQLException {
        contender.client().ask(Work.CIRCLE, requests.get(0));
        results.add(ServiceReport.START, contender.name(), contender.server().ageMillis());
        return contender;
    }

    private void check(List<Contender> contenders) throws Exception {
        new AnswerCheck(places).check(contenders, requests.subList(0, CHECKED_REQUESTS));
    }

    private double meanRowsInCircle(Client client) throws SQLException {
        List<Request> sample = requests.subList(0, 1000);
        double rows = 0;
        for (Request request : sample) {
            rows += client.search(Work.CIRCLE, request).size();
        }
        return rows / sample.size();
    }
}
