package io.staffa.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.run.Contenders;
import java.util.List;
import org.junit.jupiter.api.Test;

class MarkdownTableTest {
    private static final List<String> NAMES = List.of("staffa", "parquet-compact", "orc-default", "duckdb-table");

    @Test
    void setsStaffaAgainstTheBestJavaPeerOfEachRow() {
        Results results = new Results(List.of("size", "write", "R1", "R2", "R4"));
        add(results, "R1", 20.0, 161.4, 355.0, 10.0);
        add(results, "R2", 0.5, 2.5, 0.25, 1.7);
        add(results, "R4", 0.03912);
        add(results, "size", 131_000_000L, 137_000_000L, 146_000_000L, 100_000_000L);
        List<Contender> contenders = Contenders.all().stream()
                .filter(contender -> NAMES.contains(contender.name()))
                .toList();

        assertThat(MarkdownTable.of(results, contenders).lines().skip(2))
                .containsExactly(
                        "| size | MB | 0.956x the size of parquet-compact | 131 | 137 | 146 | 100 |",
                        "| R1 | sum 4 columns | 8.07x faster than parquet-compact | 20 | 161 | 355 | 10 |",
                        "| R2 | whole row by key | 2x slower than orc-default | 0.5 | 2.5 | 0.25 | 1.7 |",
                        "| R4 | whole row by number |  | 0.0391 |  |  |  |");
    }

    private static void add(Results results, String key, Number... figures) {
        for (int i = 0; i < figures.length; i++) {
            results.add(key, NAMES.get(i), figures[i]);
        }
    }
}
