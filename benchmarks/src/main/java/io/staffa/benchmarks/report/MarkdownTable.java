package io.staffa.benchmarks.report;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.duckdb.DuckDbTable;
import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.contender.vortex.VortexPeer;
import io.staffa.benchmarks.workload.Workload;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The results as tables with a column per contender: times and sizes, and then what each call reads. */
public final class MarkdownTable {
    private static final MathContext SHOWN_DIGITS = new MathContext(3);
    private static final String STAFFA = StaffaContender.DEFAULT_NAME;

    private final Results results;
    private final List<String> names;
    private final List<String> javaPeers;

    private MarkdownTable(Results results, List<Contender> contenders) {
        this.results = results;
        this.names = contenders.stream().map(Contender::name).toList();
        this.javaPeers = contenders.stream()
                .filter(Contender::isJavaPeer)
                .map(Contender::name)
                .toList();
    }

    public static String of(Results results, List<Contender> contenders) {
        MarkdownTable tables = new MarkdownTable(results, contenders);
        return tables.timesAndSizes() + tables.reads();
    }

    private String timesAndSizes() {
        StringBuilder table = new StringBuilder(header(
                List.of(
                        "Key",
                        "Work (median ms)",
                        "Staffa against the best Java peer",
                        "Against the best Vortex",
                        "Against DuckDB's table"),
                names));
        Map<String, String> descriptions = Results.descriptions();
        for (String key : results.keys()) {
            table.append(line(key, descriptions.getOrDefault(key, "") + speedUp(key)))
                    .append(line(key + Results.FILE_SIZE, "MB of its own file"))
                    .append(line(key + Results.INDEX_SIZE, "MB of the index"));
        }
        return table.toString();
    }

    private String line(String key, String description) {
        Map<String, Number> figures = results.row(key);
        if (figures.isEmpty()) {
            return "";
        }
        String best = best(figures, javaPeers::contains);
        String againstBest = ratio(key, best);
        StringJoiner line = newLine().add(key).add(description);
        line.add(againstBest.isEmpty() ? "" : againstBest + (isSize(key) ? " of " : " than ") + best);
        line.add(ratio(key, best(figures, name -> name.startsWith(VortexPeer.NAME))))
                .add(ratio(key, DuckDbTable.DEFAULT_NAME));
        names.forEach(name -> line.add(shown(figures.get(name), isSize(key) ? 1e6 : 1)));
        return line.toString();
    }

    /** Returns which of the peers has the least figure, or an empty name if none has one. */
    public static String best(Map<String, Number> figures, Predicate<String> isPeer) {
        return figures.entrySet().stream()
                .filter(figure -> isPeer.test(figure.getKey()))
                .min(Comparator.comparingDouble(figure -> figure.getValue().doubleValue()))
                .map(Map.Entry::getKey)
                .orElse("");
    }

    private String ratio(String key, String peer) {
        Number staffa = results.row(key).get(STAFFA);
        Number other = results.row(key).get(peer);
        if (staffa == null || other == null) {
            return "";
        }
        double ratio = staffa.doubleValue() / other.doubleValue();
        return isSize(key) ? rounded(ratio) + "x the size" : speed(ratio);
    }

    /** For a row on two threads, sets it against the row on one, if that was measured too. */
    private String speedUp(String key) {
        Number two = results.row(key).get(STAFFA);
        return Arrays.stream(Workload.values())
                .filter(workload -> workload.key().equals(key) && workload.threads() > 1)
                .findFirst()
                .map(workload -> results.row(workload.base().key()).get(STAFFA))
                .map(one -> two == null ? "" : ": " + speed(two.doubleValue() / one.doubleValue()) + " than on one")
                .orElse("");
    }

    private String reads() {
        List<String> keys = results.keys().stream()
                .filter(key -> !results.row(key + Results.BYTES).isEmpty())
                .toList();
        if (keys.isEmpty()) {
            return "";
        }
        List<String> counted = names.stream()
                .filter(name -> keys.stream()
                        .anyMatch(key -> results.row(key + Results.BYTES).containsKey(name)))
                .toList();
        StringBuilder table = new StringBuilder("\n" + header(List.of("kB read / read calls, per call"), counted));
        for (String key : keys) {
            StringJoiner line = newLine().add(key);
            for (String name : counted) {
                Number bytes = results.row(key + Results.BYTES).get(name);
                line.add(
                        bytes == null
                                ? ""
                                : shown(bytes, 1e3) + " / "
                                        + shown(results.row(key + Results.CALLS).get(name), 1));
            }
            table.append(line);
        }
        return table.toString();
    }

    public static String header(List<String> labels, List<String> contenders) {
        StringJoiner line = newLine();
        labels.forEach(line::add);
        contenders.forEach(line::add);
        return line + "|" + "---|".repeat(labels.size()) + "--:|".repeat(contenders.size()) + "\n";
    }

    public static String row(String... cells) {
        return newLine().add(String.join(" | ", cells)).toString();
    }

    static StringJoiner newLine() {
        return new StringJoiner(" | ", "| ", " |\n");
    }

    private static boolean isSize(String key) {
        return key.contains(Results.SIZE);
    }

    public static String speed(double timeRatio) {
        return timeRatio <= 1 ? rounded(1 / timeRatio) + "x faster" : rounded(timeRatio) + "x slower";
    }

    public static String shown(@Nullable Number figure, double unit) {
        return figure == null ? "" : rounded(figure.doubleValue() / unit);
    }

    /** Returns a figure to three digits. */
    public static String rounded(double value) {
        return new BigDecimal(value, SHOWN_DIGITS).stripTrailingZeros().toPlainString();
    }
}
