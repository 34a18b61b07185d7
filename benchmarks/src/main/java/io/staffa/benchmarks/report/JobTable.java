package io.staffa.benchmarks.report;

import static io.staffa.benchmarks.report.MarkdownTable.header;
import static io.staffa.benchmarks.report.MarkdownTable.newLine;
import static io.staffa.benchmarks.report.MarkdownTable.shown;

import java.util.List;
import java.util.Map;

/** The results on HDFS, with a line for each job and contender. */
public final class JobTable {
    private JobTable() {}

    public static String of(Results results, Map<String, String> descriptions) {
        StringBuilder table = new StringBuilder(
                header(List.of("Key", "Work", "Contender"), List.of("Median ms", "kB read", "Tasks", "Read calls")));
        for (String key : results.keys()) {
            results.row(key)
                    .forEach((name, millis) -> table.append(newLine()
                            .add(key)
                            .add(descriptions.get(key))
                            .add(name)
                            .add(shown(millis, 1))
                            .add(shown(results.row(key + Results.BYTES).get(name), 1e3))
                            .add(shown(results.row(key + Results.TASKS).get(name), 1))
                            .add(shown(results.row(key + Results.CALLS).get(name), 1))));
        }
        return table.toString();
    }
}
