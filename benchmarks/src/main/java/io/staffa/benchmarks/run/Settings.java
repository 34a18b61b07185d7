package io.staffa.benchmarks.run;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.Trial;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What one run measures, and how.
 *
 * @param keys the rows of the report: {@link Results#SIZE}, {@link Results#WRITE} and the workloads' and data sets'
 *     keys
 * @param reuse whether files and answers that are already in the folder are kept
 * @param writes how many writes of each file are timed; if empty, as many as suit its speed
 * @param realData the folder of the real data sets
 */
public record Settings(
        DataFolder folder,
        List<Contender> contenders,
        List<String> keys,
        boolean reuse,
        double roundSeconds,
        OptionalInt writes,
        Optional<Path> realData) {
    /** Returns the rows in which a contender has a figure, and how it gets each. */
    Map<Workload, Trial> trials(Contender contender) {
        Map<Workload, Trial> trials = new EnumMap<>(Workload.class);
        workloads().forEach(row -> contender.trial(row).ifPresent(trial -> trials.put(row, trial)));
        return trials;
    }

    List<Workload> workloads() {
        return Arrays.stream(Workload.values())
                .filter(workload -> keys.contains(workload.key()))
                .toList();
    }
}
