package io.staffa.benchmarks.run;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Times one contender's reads in a JVM of its own, so that no other's code shapes how its code is compiled. */
public final class ReadProcess {
    private ReadProcess() {}

    /** Starts a JVM with this one's options, and returns its milliseconds for each of the workloads, in order. */
    static List<Double> measure(Contender contender, Settings settings) throws IOException, InterruptedException {
        DataFolder folder = settings.folder();
        try (ScratchFolder scratch = folder.scratch()) {
            // Not standard output, which options such as -Xlog write to.
            Path output = scratch.path().resolve("times");
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
            command.addAll(List.of("-cp", System.getProperty("java.class.path"), ReadProcess.class.getName()));
            command.addAll(List.of(
                    contender.name(),
                    folder.root().toString(),
                    Double.toString(folder.scale()),
                    Double.toString(settings.roundSeconds()),
                    output.toString()));
            settings.workloads().forEach(workload -> command.add(workload.name()));
            int exitCode = new ProcessBuilder(command)
                    .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start()
                    .waitFor();
            if (exitCode != 0) {
                throw new IOException("Reading with " + contender.name() + " failed, with exit code " + exitCode);
            }
            return Files.readAllLines(output).stream().map(Double::valueOf).toList();
        }
    }

    /** The child JVM, which takes the arguments that {@link #measure} gives. */
    public static void main(String[] arguments) throws Exception {
        Contender contender = Contenders.named(arguments[0]);
        DataFolder folder = new DataFolder(Path.of(arguments[1]), Double.parseDouble(arguments[2]));
        double roundSeconds = Double.parseDouble(arguments[3]);
        List<Workload> workloads =
                Arrays.stream(arguments).skip(5).map(Workload::valueOf).toList();
        touchYoungGeneration();
        Map<Workload, Double> times = time(contender, workloads, folder, roundSeconds);
        Files.write(
                Path.of(arguments[4]),
                workloads.stream().map(times::get).map(String::valueOf).toList());
    }

    /**
     * Allocates as much as the young generation holds. Otherwise a contender that allocates would pay for the first
     * touch of each memory page in its first workload, which can outlast the warm-up.
     */
    private static void touchYoungGeneration() {
        long youngBytes = Runtime.getRuntime().totalMemory() / 3;
        long allocated = 0;
        while (allocated < youngBytes) {
            allocated += ByteBuffer.allocate(1 << 18).capacity();
        }
    }

    private static Map<Workload, Double> time(
            Contender contender, List<Workload> workloads, DataFolder folder, double roundSeconds) throws Exception {
        Path file = folder.file(contender.file());
        Map<Workload, Double> times = new EnumMap<>(Workload.class);
        try (Session session = contender.open(file)) {
            for (Workload workload : workloads) {
                if (!workload.opensFile()) {
                    CheckedCalls calls = new CheckedCalls(workload, folder);
                    times.put(workload, Rounds.medianMillis(roundSeconds, () -> calls.callNext(session)));
                }
            }
        }
        // Only once that session is closed, as DuckDB shares an open database between connections.
        for (Workload workload : workloads) {
            if (workload.opensFile()) {
                CheckedCalls calls = new CheckedCalls(workload, folder);
                times.put(workload, Rounds.medianMillis(roundSeconds, () -> {
                    try (Session session = contender.open(file)) {
                        calls.callNext(session);
                    }
                }));
            }
        }
        return times;
    }
}
