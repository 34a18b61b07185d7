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
                        "| size | MB | 0.956x the size of parquet-compact |  | 1.31x the size | 131 | 137 | 146 | 100 |",
                        "| R1 | sum 4 columns | 8.07x faster than parquet-compact |  | 2x slower | 20 | 161 | 355 | 10 |",
                        "| R2 | whole row by key | 2x slower than orc-default |  | 3.4x faster | 0.5 | 2.5 | 0.25 | 1.7 |",
                        "| R4 | whole row by number |  |  |  | 0.0391 |  |  |  |");
    }

    @Test
    void showsVortexThreadsAndReads() {
        Results results = new Results(List.of("R1", "R1-2threads"));
        results.add("R1", "staffa", 20.0);
        results.add("R1", "vortex", 90.0);
        results.add("R1", "vortex-longs", 60.0);
        results.add("R1.bytes", "staffa", 25_000.0);
        results.add("R1.calls", "staffa", 4.5);
        results.add("R1-2threads", "staffa", 12.5);

        assertThat(MarkdownTable.of(results, Contenders.all().subList(0, 1))
                        .lines()
                        .skip(2))
                .containsExactly(
                        "| R1 | sum 4 columns |  | 3x faster |  | 20 |",
                        "| R1-2threads | R1 on two threads: 1.6x faster than on one |  |  |  | 12.5 |",
                        "",
                        "| kB read / read calls, per call | staffa |",
                        "|---|--:|",
                        "| R1 | 25 / 4.5 |");
    }

    private static void add(Results results, String key, Number... figures) {
        for (int i = 0; i < figures.length; i++) {
            results.add(key, NAMES.get(i), figures[i]);
        }
    }
}
