package io.staffa.benchmarks.run;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.Trial;
import io.staffa.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Times one contender's reads in a JVM of its own, so that no other's code shapes how its code is compiled. */
public final class ReadProcess {
    private ReadProcess() {}

    /**
     * Starts a JVM with this one's options, and returns the figures of each of the workloads, in order. They are
     * mapped from what their keys add to the workload's, which for the time is nothing.
     */
    static List<Map<String, Number>> measure(Contender contender, List<Workload> workloads, Settings settings)
            throws IOException, InterruptedException {
        DataFolder folder = settings.folder();
        try (ScratchFolder scratch = folder.scratch()) {
            // Not standard output, which options such as -Xlog write to.
            Path output = scratch.path().resolve("figures");
            List<String> arguments = new ArrayList<>(List.of(
                    contender.name(),
                    folder.root().toString(),
                    Double.toString(folder.scale()),
                    Double.toString(settings.roundSeconds()),
                    output.toString()));
            workloads.forEach(workload -> arguments.add(workload.name()));
            ChildJvm.run(contender.name(), contender.jvmOptions(), ReadProcess.class, arguments);
            return new ObjectMapper().readValue(output.toFile(), new TypeReference<>() {});
        }
    }

    /** The child JVM, which takes the arguments that {@link #measure} gives. */
    public static void main(String[] arguments) throws Exception {
        Contender contender = Contenders.named(arguments[0]);
        DataFolder folder = new DataFolder(Path.of(arguments[1]), Double.parseDouble(arguments[2]));
        double roundSeconds = Double.parseDouble(arguments[3]);
        List<Trial> trials = Arrays.stream(arguments)
                .skip(5)
                .map(name -> contender.trial(Workload.valueOf(name)).orElseThrow())
                .toList();
        ChildJvm.touchYoungGeneration();
        Map<Workload, Double> times = new Timing(contender, folder, roundSeconds).millis(trials);
        // Counting comes after all timing, as its streams would change how the library's code is compiled.
        List<Map<String, Number>> figures = new ArrayList<>();
        for (Trial trial : trials) {
            Map<String, Number> row = new HashMap<>(Counting.perCall(contender, trial, folder));
            row.put("", Objects.requireNonNull(times.get(trial.workload())));
            figures.add(row);
        }
        new ObjectMapper().writeValue(Path.of(arguments[4]).toFile(), figures);
    }
}
