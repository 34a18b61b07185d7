package io.staffa.benchmarks.tables;

import io.staffa.benchmarks.report.MarkdownTable;
import io.staffa.benchmarks.report.Results;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The figures of {@link TableBenchmark}, as two Markdown tables. */
public final class TableReport {
    private record Line(String key, String description, double unit) {}

    private static final List<Line> LOOKUPS = List.of(
            new Line("files", "Files", 1),
            new Line("plan-key", "Plan a key lookup once open, ms", 1),
            new Line("key-files", "Data files that it opens", 1),
            new Line("open+key", "Open, look up a key, close, ms", 1),
            new Line("first-key", "The same as a JVM's first call, ms", 1),
            new Line("plan-part", "Plan a lookup by partkey once open, ms", 1),
            new Line("part-files", "Data files that it opens", 1),
            new Line("open+part", "Open, look up a partkey, close, ms", 1));
    private static final List<Line> GROWTH = List.of(
            new Line("manifest", "Log, MB", 1e6),
            new Line("open+plan", "Open and plan a key lookup, ms", 1),
            new Line("heap", "Heap that it then holds, MB", 1e6),
            new Line("list", "Open and list every file, ms", 1),
            new Line("commit", "Append one small file, ms", 1));

    private TableReport() {}

    public static String of(Results results) {
        return table(results, LOOKUPS) + "\n" + table(results, GROWTH);
    }

    static List<String> keys() {
        return Stream.concat(LOOKUPS.stream(), GROWTH.stream()).map(Line::key).toList();
    }

    private static String table(Results results, List<Line> lines) {
        Collection<String> columns = results.row(lines.get(0).key).keySet();
        StringBuilder text = new StringBuilder("| Key | Work | " + String.join(" | ", columns) + " |\n");
        text.append("|---|---|").append("--:|".repeat(columns.size())).append('\n');
        for (Line line : lines) {
            text.append("| ").append(line.key).append(" | ").append(line.description);
            for (String column : columns) {
                Number figure = results.row(line.key).get(column);
                text.append(" | ")
                        .append(figure == null ? "" : MarkdownTable.rounded(figure.doubleValue() / line.unit));
            }
            text.append(" |\n");
        }
        return text.toString();
    }
}
