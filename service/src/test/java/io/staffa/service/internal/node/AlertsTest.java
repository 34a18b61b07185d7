package io.staffa.service.internal.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.staffa.format.storage.Storage;
import io.staffa.service.internal.follow.FollowSettings;
import io.staffa.service.internal.follow.Follower;
import io.staffa.service.internal.follow.PostgresAddress;
import io.staffa.service.internal.net.Access;
import io.staffa.table.TableOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Holds the alert rules and the manual to the metrics that a node and a follower really have. */
class AlertsTest {
    private static final Path RULES = Path.of("alerts.yml");
    private static final String METRIC = "\\b(staffa_\\w+)";

    private static String scraped;

    @BeforeAll
    static void scrape(@TempDir Path folder) throws Exception {
        try (VisitedNode visited = new VisitedNode(
                Access.LOOPBACK, HttpPort.exactly(0), new StagedCluster(), SampleTables.shops(folder, 1))) {
            // A command has no series until it is used.
            visited.json("search?table=shops&longitude=0&latitude=0&by=containing");
            scraped = visited.text("metrics", 200) + metricsOfAFollowerThatNeverRuns();
        }
    }

    @Test
    void everyMetricInARuleExists() throws IOException {
        assertThat(all("(?m)^" + METRIC, scraped)).containsAll(all(METRIC, Files.readString(RULES)));
    }

    @Test
    void theManualListsEveryMetricAndRule() throws IOException {
        String manual = Files.readString(Path.of("..", "docs", "monitoring.md"));
        assertThat(all(METRIC, manual)).hasSameElementsAs(all("# TYPE " + METRIC, scraped));
        assertThat(all("`(Staffa\\w+)`", manual)).hasSameElementsAs(all("alert: (\\w+)", Files.readString(RULES)));
    }

    @Test
    @EnabledIfSystemProperty(named = "staffa.promtool", matches = "true")
    void promtoolAcceptsTheRulesAndTheMetrics() throws Exception {
        promtool("", "rules", RULES.toString());
        promtool(scraped, "metrics", "--extended");
    }

    private static String metricsOfAFollowerThatNeverRuns() throws IOException {
        PrometheusRegistry registry = new PrometheusRegistry();
        PostgresAddress address = new PostgresAddress("postgresql://me@127.0.0.1/town", Map.of());
        var unused = new Follower(
                new FollowSettings(
                        address, "t", Storage.local(), "t", TableOptions.defaults(), null, Set.of(), Set.of(), true),
                registry,
                line -> {});
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, registry.scrape());
        return text.toString(UTF_8);
    }

    private static List<String> all(String pattern, String text) {
        List<String> found = Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(found).as(pattern).isNotEmpty();
        return found;
    }

    private static void promtool(String input, String check, String argument) throws Exception {
        Process process = new ProcessBuilder("promtool", "check", check, argument)
                .redirectErrorStream(true)
                .start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
    }
}
