package io.staffa.benchmarks.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import picocli.CommandLine;

class ChartCommandTest {
    private static final String PLAIN = Stream.of("write", "R1", "R1b", "Q1", "Q6", "R3", "R2", "open+R2", "R4", "R4b")
            .map(key -> "'" + key + "': {'staffa': 10, 'parquet-default': 90, 'orc-lookup': 40, 'vortex': 1}")
            .collect(Collectors.joining(", ", "{", ", 'size': {'staffa': 80, 'parquet-compact': 100}}"));
    private static final String HARDEST = """
            {'sums': {'staffa': 11, 'duckdb-table': 10}, 'group-by': {'staffa': 10, 'duckdb-table': 20},
             'import': {'staffa': 20, 'duckdb-parquet': 10}, 'cities.box': {'staffa': 3, 'lucene': 2},
             'spark.q1': {'staffa': 10, 'parquet': 70}, 'spark.q2': {'staffa': 30, 'parquet': 10},
             'spark.lookup': {'staffa': 900, 'parquet': 1}}""";

    private final StringWriter errors = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void takesEachSideAndLengthFromTheFigures() throws Exception {
        assertThat(run(PLAIN, HARDEST)).as("%s", errors).isZero();
        Document chart = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("chart.svg").toFile());

        assertThat(after(chart, "File size", "text[1]")).isEqualTo("20% smaller");
        assertThat(after(chart, "Write", "text[1]")).isEqualTo("4.0× faster");
        assertThat(after(chart, "Sums", "text[1]")).isEqualTo("tie: 1.10× slower");
        assertThat(after(chart, "GROUP BY", "text[1]")).isEqualTo("2.0× faster");
        assertThat(after(chart, "CSV import", "text[1]")).isEqualTo("2.0× slower");
        assertThat(after(chart, "Spark, 2 TPC-H", "text[1]")).isEqualTo("2.0× faster");
        assertThat(after(chart, "Spark, the worst of them (Q2)", "text[1]")).isEqualTo("3.0× slower");

        double even = bar(chart, "Write", "x");
        double doubling = bar(chart, "GROUP BY", "width");
        assertThat(bar(chart, "GROUP BY", "x")).isEqualTo(even);
        assertThat(bar(chart, "Write", "width")).isCloseTo(2 * doubling, within(0.2));
        assertThat(bar(chart, "CSV import", "x")).isCloseTo(even - doubling, within(0.2));
    }

    @Test
    void refusesToLeaveOutAComparison() throws IOException {
        assertThat(run(PLAIN, HARDEST.replace("'import'", "'other'"))).isOne();
        assertThat(errors.toString()).contains("No file has import for duckdb-parquet");
        assertThat(folder.resolve("chart.svg")).doesNotExist();
    }

    @Test
    void namesAFileThatHoldsNoFigures() throws IOException {
        assertThat(run(PLAIN, "| Key | Work |")).isOne();
        assertThat(errors.toString()).contains("second.json is not the output of --json");
    }

    private static double bar(Document chart, String label, String attribute) throws Exception {
        return Double.parseDouble(after(chart, label, "rect[1]/@" + attribute));
    }

    private static String after(Document chart, String label, String path) throws Exception {
        return XPathFactory.newInstance()
                .newXPath()
                .evaluate("//text[starts-with(., '" + label + "')]/following-sibling::" + path, chart);
    }

    private int run(String first, String second) throws IOException {
        return new CommandLine(new ChartCommand())
                .setErr(new PrintWriter(errors, true))
                .execute(
                        "--chart",
                        folder.resolve("chart.svg").toString(),
                        write("first.json", first),
                        write("second.json", second));
    }

    private String write(String name, String json) throws IOException {
        return Files.writeString(folder.resolve(name), json.replace('\'', '"')).toString();
    }
}
