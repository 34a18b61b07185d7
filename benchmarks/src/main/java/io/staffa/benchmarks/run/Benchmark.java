package io.staffa.benchmarks.run;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.workload.Workload;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Consumer;

/** One whole run: write the files, then read them with each contender in turn. */
public final class Benchmark {
    private Benchmark() {}

    public static Results run(Settings settings, Consumer<String> progress) throws Exception {
        Results results = new Results(settings.keys());
        new Preparation(settings, results, progress).run();
        List<Workload> workloads = settings.workloads();
        for (Contender contender : settings.contenders()) {
            if (settings.keys().contains(Results.SIZE)) {
                results.add(
                        Results.SIZE,
                        contender.name(),
                        Files.size(settings.folder().file(contender.file())));
            }
            if (!workloads.isEmpty()) {
                progress.accept("Reading with " + contender.name());
                List<Double> times = ReadProcess.measure(contender, settings);
                for (int i = 0; i < workloads.size(); i++) {
                    results.add(workloads.get(i).key(), contender.name(), times.get(i));
                }
            }
        }
        return results;
    }
}
