package io.staffa.benchmarks;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.RemoteContender;
import io.staffa.benchmarks.data.Places;
import io.staffa.benchmarks.hadoop.Route;
import io.staffa.benchmarks.importing.ImportBenchmark;
import io.staffa.benchmarks.limits.LimitsBenchmark;
import io.staffa.benchmarks.real.DataSet;
import io.staffa.benchmarks.remote.Network;
import io.staffa.benchmarks.remote.RemoteBenchmark;
import io.staffa.benchmarks.remote.RemoteReport;
import io.staffa.benchmarks.remote.RemoteWork;
import io.staffa.benchmarks.report.JobTable;
import io.staffa.benchmarks.report.MarkdownTable;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.run.Benchmark;
import io.staffa.benchmarks.run.Contenders;
import io.staffa.benchmarks.run.DataFolder;
import io.staffa.benchmarks.run.HadoopBenchmark;
import io.staffa.benchmarks.run.KeptData;
import io.staffa.benchmarks.run.Launcher;
import io.staffa.benchmarks.run.ScratchFolder;
import io.staffa.benchmarks.run.Settings;
import io.staffa.benchmarks.service.Programs;
import io.staffa.benchmarks.service.ServiceBenchmark;
import io.staffa.benchmarks.service.ServiceReport;
import io.staffa.benchmarks.spatial.Cities;
import io.staffa.benchmarks.spatial.SpatialBenchmark;
import io.staffa.benchmarks.spatial.SpatialWorkload;
import io.staffa.benchmarks.spatial.TrickleBenchmark;
import io.staffa.benchmarks.sql.SqlBenchmark;
import io.staffa.benchmarks.tables.TableBenchmark;
import io.staffa.benchmarks.tables.TableReport;
import io.staffa.benchmarks.wide.WideBenchmark;
import io.staffa.table.TableOptions;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command behind {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        sortOptions = false,
        description =
                "Measures Staffa beside tuned Parquet, ORC, Vortex and DuckDB on TPC-H lineitem, and checks every answer.",
        footer =
                "%nFor TPC-H in Spark, on Staffa and on Parquet, see --spark --help. For the chart, see --chart --help.")
public final class BenchmarkCommand implements Callable<Integer> {
    /** Below this, TPC-H has no suppliers. */
    private static final double LEAST_SCALE = 0.0001;
    /** Enough to fill each file of a table. */
    private static final int LEAST_ROWS = 1000;

    @Option(
            names = "--scale",
            paramLabel = "N",
            description = "TPC-H scale; 1, the default, is six million rows. --remote has 2.")
    private double scale = 1;

    @Option(
            names = "--hadoop",
            description = "Run MapReduce jobs on an HDFS on loopback instead, beside Parquet and ORC.")
    private boolean hadoop;

    @Option(names = "--import", description = "Time CSV import instead, beside DuckDB's CSV to sorted Parquet.")
    private boolean csvImport;

    @Option(names = "--sql", description = "Time all of TPC-H through staffa query instead, beside DuckDB on Parquet.")
    private boolean sql;

    @Option(names = "--table", description = "Time lookups in a table of many files instead, and its log's growth.")
    private boolean table;

    @Option(
            names = "--files",
            paramLabel = "N",
            description = "The files of --table; 10,000 by default. Logs grow to 100 times as many.")
    private int files = 10_000;

    @Option(
            names = "--trickle",
            description = "Time many small commits to a table of 2,000,000 --points instead, and queries after them.")
    private boolean trickle;

    @Option(
            names = "--commits",
            paramLabel = "N",
            description = "The upserts of --trickle; 1,000 by default. It makes ten times as many appends.")
    private int commits = 1000;

    @Option(
            names = "--spatial",
            description =
                    "Time spatial queries and joins instead, beside Lucene, Parquet and JTS. --data adds the cities.")
    private boolean spatial;

    @Option(
            names = "--points",
            paramLabel = "N",
            description =
                    "The clustered points of --spatial or --service; 5,000,000 by default, and 0 for the cities alone.")
    private int points = 5_000_000;

    @Option(names = "--sort", paramLabel = "KEY", description = "The order of --spatial's file; kd(p) by default.")
    private String spatialOrder = "kd(p)";

    @Option(names = "--index", paramLabel = "INDEX", description = "An index for --spatial's file, such as rtree:p.")
    private @Nullable String spatialIndex;

    @Option(
            names = "--limits",
            description = "Run the largest cases in a heap of 512 MiB instead, and compare --scale with ten times it.")
    private boolean limits;

    @Option(
            names = "--wide",
            description =
                    "Time everyday queries on a file and a table instead, beside DuckDB on Parquet. --data adds the flights.")
    private boolean wide;

    @Option(
            names = "--rows",
            paramLabel = "N",
            split = ",",
            description = "The sizes of --wide; 30000,3000000,30000000 by default.")
    private List<Integer> sizes = List.of(30_000, 3_000_000, 30_000_000);

    @Option(
            names = "--threads",
            paramLabel = "N",
            split = ",",
            description = "The thread counts of --wide; 1,2 by default. --remote takes one; 2 by default.")
    private List<Integer> threadCounts = List.of(1, 2);

    @Option(
            names = "--remote",
            description = "Time cold queries on an S3 server on loopback instead, beside Parquet with vectored reads.")
    private boolean remote;

    @Option(names = "--latency", paramLabel = "MS", description = "What --remote adds to each request; 20 by default.")
    private double latencyMillis = 20;

    @Option(
            names = "--connection-bandwidth",
            paramLabel = "MB/S",
            description = "The most that one connection of --remote carries; 85 by default.")
    private double connectionBandwidth = 85;

    @Option(
            names = "--bandwidth",
            paramLabel = "MB/S",
            description = "The most that all connections of --remote carry together; 400 by default.")
    private double totalBandwidth = 400;

    @Option(
            names = "--service",
            description = "Time staffa serve and follow instead, beside Redis and PostGIS on loopback. Needs Linux.")
    private boolean service;

    @Option(
            names = "--postgres",
            paramLabel = "DIR",
            description = "PostgreSQL's programs, for --service; ${DEFAULT-VALUE} by default.")
    private Path postgresFolder = Path.of("/usr/lib/postgresql/15/bin");

    @Option(
            names = "--redis",
            paramLabel = "FILE",
            description = "Redis's server, for --service; ${DEFAULT-VALUE} by default.")
    private Path redis = Path.of("/usr/bin/redis-server");

    @Option(names = "--json", paramLabel = "OUT", description = "Also write the figures here, in ms and bytes.")
    private @Nullable Path json;

    @Option(names = "--contenders", paramLabel = "REGEX", description = "Only these, such as 'staffa|parquet-.*'.")
    private Pattern contenderPattern = Pattern.compile(".*");

    @Option(names = "--workloads", paramLabel = "REGEX", description = "Only these, such as 'size|write|R1|open.R2'.")
    private Pattern keyPattern = Pattern.compile(".*");

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "Keep the files and expected answers here, not in a temporary folder.")
    private @Nullable Path folder;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Also size flights-3m.parquet and cities.csv, from this folder.")
    private @Nullable Path realData;

    @Option(names = "--reuse", description = "Do not make again what is already in DIR, nor time its writing.")
    private boolean reuse;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description = "The length of a round of reads; 0.5 by default, 0.1 for --wide, and 1 for --service.")
    private double roundSeconds = 0.5;

    @Option(
            names = "--writes",
            paramLabel = "N",
            description = "Timed writes of each file; by default 3, or 1 if it takes over 3 s.")
    private @Nullable Integer writes;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec command;

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new BenchmarkCommand()).setExecutionExceptionHandler((failure, line, parsed) -> {
            if (!(failure instanceof IOException)) {
                throw failure;
            }
            line.getErr().println(failure);
            return CommandLine.ExitCode.SOFTWARE;
        });
    }

    @Override
    public Integer call() throws Exception {
        require(scale >= LEAST_SCALE && Double.isFinite(scale), "--scale must be at least 0.0001");
        require(roundSeconds >= 0 && Double.isFinite(roundSeconds), "--seconds must be 0 or more");
        require(writes == null || writes > 0, "--writes must be at least 1");
        require(!reuse || folder != null, "--reuse needs --dir");
        require(!hadoop || (writes == null && realData == null), "--hadoop takes neither --writes nor --data");
        require(
                !csvImport || noneGiven("--hadoop", "--contenders", "--workloads", "--data", "--reuse", "--seconds"),
                "--import takes only --scale, --writes, --dir and --json");
        if (sql) {
            return runSql();
        }
        if (service) {
            return runService();
        }
        require(noneGiven("--postgres", "--redis"), "--postgres and --redis need --service");
        if (remote) {
            return runRemote();
        }
        require(
                noneGiven("--latency", "--connection-bandwidth", "--bandwidth"),
                "--latency, --connection-bandwidth and --bandwidth need --remote");
        if (trickle) {
            return runTrickle();
        }
        require(noneGiven("--commits"), "--commits needs --trickle");
        require(
                table
                        ? noneGiven("--hadoop", "--import", "--contenders", "--workloads", "--data", "--writes")
                        : noneGiven("--files"),
                "--files needs --table, which also takes only --scale, --seconds, --dir, --reuse and --json");
        require(files >= 10 && files <= TableOptions.MAX_FILES, "--files must be 10 to " + TableOptions.MAX_FILES);
        require(
                spatial
                        ? noneGiven("--hadoop", "--import", "--table", "--scale", "--contenders", "--reuse", "--writes")
                        : noneGiven("--points", "--sort", "--index"),
                "--points, --sort and --index need --spatial, which also takes only --workloads, --data, --seconds, --dir and --json");
        require(
                !limits
                        || noneGiven(
                                "--hadoop", "--import", "--table", "--spatial", "--contenders", "--data", "--writes"),
                "--limits takes only --scale, --workloads, --seconds, --dir, --reuse and --json");
        require(
                wide
                        ? noneGiven(
                                "--hadoop",
                                "--import",
                                "--table",
                                "--spatial",
                                "--limits",
                                "--scale",
                                "--contenders",
                                "--writes")
                        : noneGiven("--rows", "--threads"),
                "--rows and --threads need --wide, which also takes only --workloads, --data, --seconds, --dir, --reuse and --json");
        require(sizes.stream().allMatch(rows -> rows >= LEAST_ROWS), "--rows must be at least " + LEAST_ROWS);
        require(threadCounts.stream().allMatch(count -> count > 0), "--threads must be at least 1");
        if (wide && noneGiven("--seconds")) {
            roundSeconds = WideBenchmark.ROUND_SECONDS;
        }
        require(points > 0 || (points == 0 && realData != null), "--points must be at least 1, or 0 with --data");
        List<Contender> choices = Contenders.all().stream()
                .filter(contender -> !hadoop || Route.existsFor(contender))
                .toList();
        List<Contender> contenders = matching("--contenders", contenderPattern, choices, Contender::name);
        List<String> keys = spatial ? List.of() : keys();
        prepareJson();
        if (spatial) {
            runSpatial();
        } else if (csvImport) {
            runImport();
        } else if (folder != null) {
            run(folder, contenders, keys);
        } else {
            try (ScratchFolder temporary = ScratchFolder.in(root())) {
                run(temporary.path(), contenders, keys);
            }
        }
        return CommandLine.ExitCode.OK;
    }

    /** Runs first, so that a bad path does not cost a whole run. */
    private void prepareJson() throws IOException {
        if (json != null) {
            require(!Files.isDirectory(json), "--json must name a file, and " + json + " is a folder");
            Files.createDirectories(json.toAbsolutePath().resolveSibling(""));
        }
    }

    private int runTrickle() throws Exception {
        requireOnly("--trickle", "--points, --commits, --seconds, --dir and --json");
        require(
                points >= LEAST_ROWS && commits >= 2,
                "--trickle needs at least " + LEAST_ROWS + " points and 2 commits");
        prepareJson();
        try (ScratchFolder scratch = ScratchFolder.in(Files.createDirectories(root()))) {
            report(
                    "",
                    new TrickleBenchmark(
                                    noneGiven("--points") ? 2_000_000 : points,
                                    commits,
                                    roundSeconds,
                                    command.commandLine().getOut())
                            .run(scratch.path()));
        }
        return CommandLine.ExitCode.OK;
    }

    private int runRemote() throws Exception {
        requireOnly(
                "--remote",
                "--scale, --latency, --connection-bandwidth, --bandwidth, --threads, --contenders, --workloads,"
                        + " --seconds, --dir, --reuse and --json");
        require(latencyMillis >= 0 && Double.isFinite(latencyMillis), "--latency must be 0 or more");
        require(connectionBandwidth > 0 && totalBandwidth > 0, "A bandwidth must be more than 0");
        List<Integer> threads = noneGiven("--threads") ? List.of(2) : threadCounts;
        require(threads.size() == 1 && threads.get(0) > 0, "--remote takes one count of --threads, of at least 1");
        RemoteBenchmark benchmark = new RemoteBenchmark(
                new Network(latencyMillis, connectionBandwidth, totalBandwidth),
                matching("--contenders", contenderPattern, RemoteBenchmark.contenders(), RemoteContender::name),
                matching("--workloads", keyPattern, RemoteWork.all(), RemoteWork::key),
                threads.get(0),
                roundSeconds,
                command.commandLine().getErr()::println);
        prepareJson();
        try (ScratchFolder scratch = ScratchFolder.in(Files.createDirectories(root()))) {
            Results results = benchmark.run(
                    new DataFolder(
                            folder == null ? scratch.path() : folder,
                            noneGiven("--scale") ? RemoteBenchmark.SCALE : scale),
                    reuse);
            report(RemoteReport.of(benchmark, results), results);
        }
        return CommandLine.ExitCode.OK;
    }

    private int runService() throws Exception {
        requireOnly("--service", "--points, --postgres, --redis, --seconds, --dir, --reuse and --json");
        require(
                points >= ServiceBenchmark.LEAST_POINTS,
                "--service needs at least " + ServiceBenchmark.LEAST_POINTS + " points");
        require(
                Files.isExecutable(postgresFolder.resolve("initdb")),
                "--postgres must name a folder that holds initdb");
        require(Files.isExecutable(redis), "--redis must name the file redis-server");
        prepareJson();
        Programs programs =
                new Programs(launcher().toAbsolutePath(), postgresFolder.toAbsolutePath(), redis.toAbsolutePath());
        Consumer<String> progress = command.commandLine().getErr()::println;
        Path root = Files.createDirectories(root()).toAbsolutePath();
        try (ScratchFolder scratch = ScratchFolder.in(root)) {
            double seconds = noneGiven("--seconds") ? ServiceBenchmark.ROUND_SECONDS : roundSeconds;
            Results results = new ServiceBenchmark(programs, scratch.path(), points, seconds, progress)
                    .run(new KeptData(folder == null ? scratch.path() : root, reuse, progress));
            report(ServiceReport.of(results), results);
        }
        return CommandLine.ExitCode.OK;
    }

    private int runSql() throws Exception {
        requireOnly("--sql", "--scale, --workloads, --dir, --reuse and --json");
        prepareJson();
        Path root = Files.createDirectories(root()).toAbsolutePath();
        try (ScratchFolder scratch = ScratchFolder.in(root)) {
            KeptData kept = new KeptData(
                    folder == null ? scratch.path() : root,
                    reuse,
                    command.commandLine().getErr()::println);
            report(
                    "",
                    new SqlBenchmark(new Launcher(launcher()), scale, keyPattern, 3)
                            .run(kept, command.commandLine().getOut()));
        }
        return CommandLine.ExitCode.OK;
    }

    private static Path launcher() {
        return Path.of(System.getProperty("staffa.launcher", "./staffa"));
    }

    private void runImport() throws Exception {
        ImportBenchmark.Figures figures = new ImportBenchmark(launcher(), scale, writes == null ? 3 : writes)
                .run(root(), command.commandLine().getErr()::println);
        report(figures.table(), figures.results());
    }

    private void runSpatial() throws Exception {
        WriterOptions sorted = WriterOptions.defaults().threads(1).sortBy(spatialOrder);
        SpatialBenchmark.Settings settings = new SpatialBenchmark.Settings(
                matching("--workloads", keyPattern, List.of(SpatialWorkload.values()), SpatialWorkload::key),
                spatialIndex == null ? sorted : sorted.index(spatialIndex),
                roundSeconds,
                root());
        // The cities go first, as their short builds warm the JIT for the long ones, which run once.
        Map<String, Places> dataSets = new LinkedHashMap<>();
        if (realData != null) {
            dataSets.put("cities", Cities.load(fileOf(DataSet.CITIES, realData)));
        }
        if (points > 0) {
            dataSets.put("clustered", Places.clustered(points));
        }
        report(
                "",
                SpatialBenchmark.run(settings, dataSets, command.commandLine().getOut()));
    }

    private Path root() {
        return folder == null ? Path.of(System.getProperty("java.io.tmpdir")) : folder;
    }

    private Path fileOf(DataSet set, Path data) {
        Path file = data.resolve(set.fileName());
        require(Files.isRegularFile(file), "--data holds no " + set.fileName());
        return file;
    }

    private List<String> keys() {
        if (limits) {
            return matching("--workloads", keyPattern, LimitsBenchmark.keys(), key -> key);
        }
        if (wide) {
            if (realData != null) {
                fileOf(DataSet.FLIGHTS, realData);
            }
            return matching("--workloads", keyPattern, WideBenchmark.keys(realData != null), key -> key);
        }
        Map<String, String> descriptions = hadoop ? HadoopBenchmark.descriptions() : Results.descriptions();
        List<String> keys = new ArrayList<>(matching("--workloads", keyPattern, descriptions.keySet(), key -> key));
        for (DataSet set : DataSet.among(keys)) {
            if (realData == null) {
                keys.remove(set.key());
                require(!keys.isEmpty(), set.key() + " needs --data");
            } else {
                fileOf(set, realData);
            }
        }
        return keys;
    }

    private void run(Path root, List<Contender> contenders, List<String> keys) throws Exception {
        Settings settings = new Settings(
                new DataFolder(root.toAbsolutePath(), scale),
                contenders,
                keys,
                reuse,
                roundSeconds,
                writes == null ? OptionalInt.empty() : OptionalInt.of(writes),
                Optional.ofNullable(realData));
        Consumer<String> progress = command.commandLine().getErr()::println;
        if (limits) {
            report("", LimitsBenchmark.run(settings, command.commandLine().getOut()));
        } else if (wide) {
            report("", new WideBenchmark(settings, command.commandLine().getOut(), progress).run(sizes, threadCounts));
        } else if (table) {
            Results results = TableBenchmark.run(settings, files, progress);
            report(TableReport.of(results), results);
        } else if (hadoop) {
            Results results = HadoopBenchmark.run(settings, progress);
            report(JobTable.of(results, HadoopBenchmark.descriptions()), results);
        } else {
            Results results = Benchmark.run(settings, progress);
            report(MarkdownTable.of(results, contenders), results);
        }
    }

    private void report(String text, Results results) throws IOException {
        PrintWriter out = command.commandLine().getOut();
        out.print(text);
        out.flush();
        if (json != null) {
            results.writeJson(json);
        }
    }

    private <T> List<T> matching(String option, Pattern pattern, Collection<T> choices, Function<T, String> name) {
        List<T> matches = choices.stream()
                .filter(choice -> pattern.matcher(name.apply(choice)).matches())
                .toList();
        require(
                !matches.isEmpty(),
                option + " matches none of " + choices.stream().map(name).toList());
        return matches;
    }

    /** Refuses any option besides a mode and those that a phrase names. */
    private void requireOnly(String mode, String others) {
        List<String> taken = List.of((mode + ", " + others).split(", | and "));
        require(
                command.commandLine().getParseResult().matchedOptions().stream()
                        .allMatch(option -> taken.contains(option.longestName())),
                mode + " takes only " + others);
    }

    private boolean noneGiven(String... options) {
        return Stream.of(options).noneMatch(command.commandLine().getParseResult()::hasMatchedOption);
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(command.commandLine(), message);
        }
    }
}
