package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static io.staffa.tools.SampleFiles.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.FileReader;
import io.staffa.reader.internal.Inspector;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The page of {@code inspect --html}. */
class InspectPageTest {
    private static final int ZONE_ROWS = 1024;
    private static final int ZONES = 128;
    private static final List<Object[]> ROWS = new ArrayList<>();

    @TempDir
    static Path samples;

    private static Path indexed;

    @TempDir
    Path folder;

    @BeforeAll
    static void writeSample() {
        Random random = new Random(5);
        for (int i = 0; i < ZONES * ZONE_ROWS; i++) {
            int scattered = random.nextInt(30_000);
            ROWS.add(row(i, i / 1500, scattered, scattered, scattered));
        }
        indexed = SampleFiles.write(
                samples.resolve("indexed.staffa"),
                "id INT, step INT, hashed INT, inverted INT, plain INT",
                WriterOptions.defaults()
                        .sortBy("id")
                        .blockletRows(32 * ZONE_ROWS)
                        .index("hash:hashed")
                        .index("inverted:inverted"),
                ROWS);
    }

    @ParameterizedTest
    @CsvSource({
        "id BETWEEN 40000 AND 50000, sort key",
        "step = 30, blocklet min/max",
        "step = 30 OR step = 32, zone min/max",
        "step < 0, file min/max",
        "hashed = 777, hash index",
        "inverted = 777 AND id > 9000, inverted index"
    })
    void skipsWhatExplainSays(String filter, String level) throws IOException {
        String explained = staffa("query", "SELECT * FROM '" + indexed + "' WHERE " + filter, "--explain")
                .err();
        String page = page(indexed, "--where", filter);
        assertThat(counts("<b>([^<]+)</b> <small>skips<.*?<b>(\\d+) zone", page))
                .containsKey(level)
                .isEqualTo(counts("skipped by (.+?) +\\d+ +([1-9]\\d*)\n", explained));
        assertThat(counts("It (read)s (\\d+) of", page)).isEqualTo(counts("\n(read) +\\d+ +(\\d+)\n", explained));
    }

    @Test
    void theTraceNamesTheRightZones() {
        int[] matches = new int[ZONES];
        Object wanted = ROWS.get(70_000)[3];
        IntStream.range(0, ROWS.size())
                .filter(i -> ROWS.get(i)[3].equals(wanted))
                .forEach(i -> matches[i / ZONE_ROWS]++);
        try (StaffaReader reader = StaffaReader.open(indexed)) {
            List<Inspector.Zone> zones = ((FileReader) reader)
                    .inspector()
                    .trace(Filter.notDistinctFrom("inverted", wanted))
                    .zones();
            assertThat(zones.stream().mapToInt(Inspector.Zone::matches).toArray())
                    .isEqualTo(matches);
            assertThat(zones).allMatch(zone -> (zone.skippedBy() == null) == (zone.matches() > 0));
        }
    }

    @Test
    void tellsASortedColumnFromAShuffledOne() throws IOException {
        assertThat(page(indexed))
                .containsPattern("<b>id</b>.*<b>0.0% overlap</b> <small>0 to 131071<")
                .containsPattern("<b>plain</b>.*<b>100.0% overlap")
                .contains("<title>Blocklet 3: ");
    }

    @Test
    void namesAndValuesStayText() throws IOException {
        Path file = SampleFiles.write(
                folder.resolve("a&b.staffa"),
                "\"<img src=x>\"\"\u0007\" STRING, v STRING",
                row("</svg><script>", "\u001b\u202e&lt;"));
        assertThat(page(file, "--where", "v <> '<script>'"))
                .contains(
                        "&lt;img src=x&gt;&quot;\\u0007",
                        "&lt;/svg&gt;&lt;script&gt;",
                        "\\u001b\\u202e&amp;lt;",
                        "a&amp;b")
                .doesNotContain("<img", "<script", "\u0007", "\u001b", "\u202e");
    }

    @Test
    void drawsOddValuesAndNoRows() throws IOException {
        Path odd = SampleFiles.write(
                folder.resolve("odd.staffa"),
                "f DOUBLE, nothing INT, huge DOUBLE, wide DECIMAL(38,0), tags ARRAY<INT>",
                row(Double.NaN, null, Double.MAX_VALUE, 1, List.of(1)),
                row(Double.NEGATIVE_INFINITY, null, -Double.MAX_VALUE, 2, null));
        assertThat(page(odd))
                .containsPattern("<b>f</b>.* d=\"M0.0 44V0H720.0V44z\".*-Infinity to NaN")
                .containsPattern("<b>huge</b>.* d=\"M0.0 44V0H720.0V44z\"")
                .containsPattern("<b>nothing</b>.*only NULL")
                .contains("<b>tags[]</b>");
        assertThat(page(SampleFiles.write(folder.resolve("empty.staffa"), "a INT"), "--where", "a = 1"))
                .contains("0 rows", "Columns: a INT", "reads 0 of 0 zones");
    }

    @Test
    void staysSmallWithThousandsOfColumnsOrBlocklets() throws IOException {
        Path wide = SampleFiles.write(
                folder.resolve("wide.staffa"),
                IntStream.range(0, 2000).mapToObj(i -> "c" + i + " INT").collect(joining(",")),
                WriterOptions.defaults().sortBy("c1999"),
                List.<Object[]>of(IntStream.range(0, 2000).boxed().toArray()));
        assertThat(page(wide))
                .contains("100 of 2000 stored columns", "<b>c1999</b>")
                .hasSizeLessThan(150_000);
        Path tall = SampleFiles.write(
                folder.resolve("tall.staffa"),
                "a INT",
                WriterOptions.defaults().blockletRows(2),
                IntStream.range(0, 6000).mapToObj(i -> row(i)).toList());
        assertThat(page(tall, "--where", "a = 77"))
                .contains("reads 1 of 3000 zones")
                .hasSizeLessThan(50_000);
    }

    @Test
    void replacesOnlyItsOwnPageUnlessTold() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.html"), "<!DOCTYPE html>mine");
        assertThat(staffa("inspect", indexed, "--html", notes).failure()).contains("--overwrite");
        staffa("inspect", indexed, "--html", notes, "--overwrite", "--where", "absent = 1")
                .failure();
        assertThat(notes).hasContent("<!DOCTYPE html>mine");
        staffa("inspect", indexed, "--html", notes, "--overwrite").output();
        staffa("inspect", indexed, "--html", notes, "--where", "id = 5").output();
        assertThat(notes).content().contains("id = 5").endsWith("</html>\n");
        assertThat(staffa("inspect", indexed, "--html", samples.resolve("./indexed.staffa"), "--overwrite")
                        .failure())
                .contains("the file to inspect");
        assertThat(staffa("inspect", indexed, "--html", folder).failure()).contains("a folder");
        assertThat(staffa("inspect", indexed, "--where", "id = 5").usageError()).contains("need --html");
    }

    private String page(Path file, String... options) throws IOException {
        Path page = folder.resolve("page.html");
        List<Object> arguments = new ArrayList<>(List.of("inspect", file, "--html", page));
        arguments.addAll(List.of(options));
        assertThat(staffa(arguments.toArray()).output()).isEmpty();
        return Files.readString(page);
    }

    private static Map<String, String> counts(String pattern, String text) {
        Map<String, String> counts = new TreeMap<>();
        Pattern.compile(pattern).matcher(text).results().forEach(found -> counts.put(found.group(1), found.group(2)));
        return counts;
    }
}
