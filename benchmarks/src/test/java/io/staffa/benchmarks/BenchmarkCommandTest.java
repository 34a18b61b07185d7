package io.staffa.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarkCommandTest {
    private static final List<String> WRITERS = List.of(
            "staffa",
            "parquet-default",
            "parquet-compact",
            "parquet-lookup",
            "parquet-lookup-128",
            "orc-default",
            "orc-compact",
            "orc-lookup",
            "duckdb-table",
            "duckdb-art");
    private static final List<String> READERS_OF_OTHERS_FILES =
            List.of("parquet-pages", "duckdb-parquet-default", "duckdb-parquet-lookup");

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter errors = new StringWriter();

    @Test
    void everyContenderAnswersEveryWorkload() throws IOException {
        // Large enough for several row groups and stripes in the files tuned for lookups.
        Map<String, Map<String, Number>> figures = measure("--scale=0.003 --seconds=0.005 --writes=1");

        assertThat(figures.keySet())
                .containsExactly("size", "write", "R1", "R1b", "Q6", "Q1", "R3", "R2", "R2b", "R4", "R4b", "open+R2");
        figures.forEach((key, row) -> {
            assertThat(row.values()).allMatch(figure -> figure.doubleValue() > 0);
            assertThat(row.keySet()).containsAll(WRITERS);
            assertThat(row.keySet())
                    .filteredOn(name -> !WRITERS.contains(name))
                    .isEqualTo(key.equals("write") ? List.of() : READERS_OF_OTHERS_FILES);
            assertThat(out.toString()).contains("\n| " + key + " | ");
        });
        assertThat(figures.get("size").get("staffa"))
                .isEqualTo((int) Files.size(folder.resolve("lineitem-0.003/staffa.staffa")));
    }

    @Test
    void reuseMakesOnlyWhatIsMissing() throws IOException {
        String options = "--scale=0.001 --reuse --workloads=size|write --contenders=";
        assertThat(measure(options + "staffa").get("write")).containsOnlyKeys("staffa");
        assertThat(measure(options + "staffa|parquet-compact").get("write")).containsOnlyKeys("parquet-compact");

        errors.getBuffer().setLength(0);
        assertThat(measure(options + "staffa|parquet-compact")).containsOnlyKeys("size");
        assertThat(errors.toString()).doesNotContain("Generating");
    }

    @ParameterizedTest
    @CsvSource({
        "--scale=0, --scale must be at least",
        "--seconds=-1, --seconds must be",
        "--writes=0, --writes must be",
        "--reuse, --reuse needs --dir",
        "--json=., --json must name a file",
        "--contenders=parquet, --contenders matches none of [staffa",
        "--workloads=R9, --workloads matches none of [size"
    })
    void refusesBadOptions(String option, String message) {
        assertThat(execute(option)).isEqualTo(2);
        assertThat(errors.toString()).startsWith(message);
    }

    private Map<String, Map<String, Number>> measure(String options) throws IOException {
        Path json = folder.resolve("out/figures.json");
        String[] arguments = Stream.concat(
                        Stream.of(options.split(" ", -1)), Stream.of("--dir=" + folder, "--json=" + json))
                .toArray(String[]::new);
        assertThat(execute(arguments)).as(errors::toString).isZero();
        return new ObjectMapper().readValue(json.toFile(), new TypeReference<>() {});
    }

    private int execute(String... arguments) {
        return BenchmarkCommand.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(errors))
                .execute(arguments);
    }
}
