package io.staffa.benchmarks.report;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.staffa.StaffaContender;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The results as a table, with a column per contender and one that sets Staffa against the best Java peer. */
public final class MarkdownTable {
    private static final MathContext SHOWN_DIGITS = new MathContext(3);

    private MarkdownTable() {}

    public static String of(Results results, List<Contender> contenders) {
        List<String> names = contenders.stream().map(Contender::name).toList();
        Map<String, String> descriptions = Results.descriptions();
        StringBuilder table = new StringBuilder();
        table.append(
                "| Key | Work (median ms) | Staffa against the best Java peer | " + String.join(" | ", names) + " |\n");
        table.append("|---|---|---|" + "--:|".repeat(names.size()) + "\n");
        results.rows().forEach((key, figures) -> {
            StringJoiner line = new StringJoiner(" | ", "| ", " |\n");
            line.add(key).add(descriptions.get(key)).add(comparison(key, figures, contenders));
            double unit = key.equals(Results.SIZE) ? 1e6 : 1;
            for (String name : names) {
                Number figure = figures.get(name);
                line.add(figure == null ? "" : rounded(figure.doubleValue() / unit));
            }
            table.append(line);
        });
        return table.toString();
    }

    private static String comparison(String key, Map<String, Number> figures, List<Contender> contenders) {
        Set<String> javaPeers = contenders.stream()
                .filter(Contender::isJavaPeer)
                .map(Contender::name)
                .collect(Collectors.toSet());
        Map.Entry<String, Number> best = figures.entrySet().stream()
                .filter(figure -> javaPeers.contains(figure.getKey()))
                .min(Comparator.comparingDouble(figure -> figure.getValue().doubleValue()))
                .orElse(null);
        Number staffa = figures.get(StaffaContender.DEFAULT_NAME);
        if (staffa == null || best == null) {
            return "";
        }
        double ratio = staffa.doubleValue() / best.getValue().doubleValue();
        if (key.equals(Results.SIZE)) {
            return rounded(ratio) + "x the size of " + best.getKey();
        }
        return (ratio <= 1 ? rounded(1 / ratio) + "x faster" : rounded(ratio) + "x slower") + " than " + best.getKey();
    }

    private static String rounded(double value) {
        return new BigDecimal(value, SHOWN_DIGITS).stripTrailingZeros().toPlainString();
    }
}
