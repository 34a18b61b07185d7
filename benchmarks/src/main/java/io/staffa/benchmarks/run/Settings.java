package io.staffa.benchmarks.run;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.workload.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/**
 * What one run measures, and how.
 *
 * @param keys the rows of the report: {@link Results#SIZE}, {@link Results#WRITE} and the workloads' keys
 * @param reuse whether files and answers that are already in the folder are kept
 * @param writes how many writes of each file are timed; if empty, as many as suit its speed
 */
public record Settings(
        DataFolder folder,
        List<Contender> contenders,
        List<String> keys,
        boolean reuse,
        double roundSeconds,
        OptionalInt writes) {
    List<Workload> workloads() {
        return Arrays.stream(Workload.values())
                .filter(workload -> keys.contains(workload.key()))
                .toList();
    }
}
