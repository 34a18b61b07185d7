package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static io.staffa.tools.SampleFiles.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.reader.FileLayout;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.WriterOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
    @TempDir
    static Path folder;

    private static Path numbers;
    private static Path cities;

    @BeforeAll
    static void writeFiles() {
        numbers = SampleFiles.write(
                folder.resolve("numbers.staffa"),
                "id INT NOT NULL, \"last digit\" INT",
                WriterOptions.defaults().sortBy("id").blockletRows(2_048).metadata("owner", "sales"),
                IntStream.range(0, 8_192).mapToObj(i -> row(i - 1, i % 10)).toList());
        cities = SampleFiles.write(
                folder.resolve("cities.staffa"),
                "city STRING, n INT",
                WriterOptions.defaults().sortBy("city, n DESC").index("inverted:n"),
                List.of(row("a, \"b\"", 1), row("", 2), row(null, 3), row("@c", 4), row("@c", 5)));
    }

    private static String csv(String option, String value) {
        return staffa("get", cities, option, value, "--format", "csv").output();
    }

    @Test
    void readsALongQueryFromStandardInput() {
        String list = IntStream.range(0, 20_000).mapToObj(i -> "" + 2 * i).collect(joining(","));
        String sql = "SELECT count(*) AS n FROM '" + numbers + "' WHERE id IN (" + list + ")\n";
        assertThat(queryFromInput(sql.getBytes(UTF_8)).output()).isEqualTo("n\n4096\n");
        assertThat(queryFromInput(new byte[] {'\'', (byte) 0xE9, '\''}).failure())
                .contains("not UTF-8");
    }

    private static Run queryFromInput(byte[] sql) {
        InputStream original = System.in;
        System.setIn(new ByteArrayInputStream(sql));
        try {
            return staffa("query", "-", "--format", "csv");
        } finally {
            System.setIn(original);
        }
    }

    @Test
    void printsTheSchemaAndFirstRows() {
        assertThat(staffa("schema", numbers).output()).isEqualTo("id INT NOT NULL,\n\"last digit\" INT\n");
        assertThat(staffa("head", numbers).output()).hasLineCount(12);
        assertThat(staffa("head", numbers, "-n", 2).output())
                .isEqualTo("id  last digit\n--  ----------\n-1           0\n 0           1\n");
    }

    @Test
    void getsRowsByNumber() {
        assertThat(staffa("get", numbers, "--row", 5_000, "0,1", "--format", "csv")
                        .output())
                .isEqualTo("id,last digit\n4999,0\n-1,0\n0,1\n");
        assertThat(staffa("get", numbers, "--row", 8_192).failure()).contains("8192");
    }

    @Test
    void getsRowsByKey() {
        assertThat(csv("--key", "@c")).isEqualTo("city,n\n@c,5\n@c,4\n");
        assertThat(csv("--key", "@c, 4")).isEqualTo("city,n\n@c,4\n");
        assertThat(csv("--key", "\"a, \"\"b\"\"\",1")).isEqualTo("city,n\n\"a, \"\"b\"\"\",1\n");
        assertThat(csv("--key", "\"\"")).isEqualTo("city,n\n\"\",2\n");
        assertThat(csv("--key", ",3")).isEqualTo("city,n\n,3\n");
        assertThat(csv("--key", "nowhere")).isEqualTo("city,n\n");
        assertThat(staffa("get", numbers, "--key", -1, "--format", "jsonl").output())
                .isEqualTo("{\"id\":-1,\"last digit\":0}\n");
    }

    @Test
    void refusesKeysThatDoNotFit() {
        assertThat(staffa("get", cities, "--key", "a,1,2").failure()).contains("3 values", "city, n DESC");
        assertThat(staffa("get", cities, "--key", "a,\u001b").failure()).contains("\"n\" is INT", "\\u001b");
        assertThat(staffa("get", cities, "--key", "\"a").failure()).contains("quote");
        Path unsorted = SampleFiles.write(folder.resolve("unsorted.staffa"), "n INT", row(1));
        assertThat(staffa("get", unsorted, "--key", 1).failure()).contains("--sort-by");
    }

    @Test
    void explainsAndCountsWhatAQueryRead() throws IOException {
        String sql = "SELECT * FROM '" + numbers + "' WHERE id = 5000";
        Run run = staffa("query", sql, "--format", "jsonl", "--explain", "--stats", "--plan", "scan");
        assertThat(run.output()).isEqualTo("{\"id\":5000,\"last digit\":1}\n");
        assertThat(run.err())
                .containsPattern("in the file +4 +8\n")
                .containsPattern("skipped by \\D+ 3 +[67]\n")
                .containsPattern("read +1 +1\n")
                .containsPattern("\n\\{\"files_total\":1,\"files_read\":1,\"blocklets_total\":4,\"blocklets_read\":1,"
                        + "\"zones_total\":8,\"zones_read\":1,\"bytes_total\":" + Files.size(numbers)
                        + ",\"bytes_read\":[1-9]\\d*,\"read_calls\":[1-9]\\d*,\"rows_returned\":1}\n\\z");
    }

    @Test
    void inspects() {
        assertThat(staffa("inspect", numbers).output())
                .contains("8192 rows in 4 blocklets", "Sorted by id")
                .containsPattern("id +INT NOT NULL +\\d+ +0 +-1 +8190 +\\S+.* \\(\\d+\\)")
                .containsPattern("3 +6144 +2048 +\\d+ +6143 +8190\n")
                .containsPattern("owner +sales");
        assertThat(staffa("inspect", cities).output()).containsPattern("inverted:n +\\d+ +1\n");
        assertThat(staffa("inspect", cities, "--json").output())
                .contains(
                        "\"rows\":5,",
                        "{\"name\":\"n\",\"descending\":true}",
                        "\"nulls\":1,\"min\":\"\",\"max\":\"a, \\\"b\\\"\"",
                        "{\"kind\":\"inverted\",\"columns\":[\"n\"]",
                        "\"first_key\":[\"\",2],\"last_key\":[null,3]");
    }

    @Test
    void importsAndInspectsColumnGroupsAndFileWideIndexes() throws IOException {
        Path csv = Files.writeString(folder.resolve("wide.csv"), "a,b,c,d e,f\n1,x,3,4,5\n6,y,8,9,10\n");
        Path file = folder.resolve("wide.staffa");
        staffa(
                        "import",
                        csv,
                        "-o",
                        file,
                        "--threads=1",
                        "--column-group=A,b",
                        "--column-group=c,\"d e\"",
                        "--index=treap:f,a",
                        "--index=hash:b")
                .output();
        FileLayout layout;
        try (StaffaReader reader = StaffaReader.open(file)) {
            layout = reader.layout();
        }
        long groupBytes =
                layout.columns().get(0).bytes() + layout.columns().get(1).bytes();
        assertThat(staffa("inspect", file).output())
                .containsPattern("\na, b +" + groupBytes + "\nc, d e +[1-9]")
                .containsPattern("\ntreap:f,a +[1-9]")
                .containsPattern("\nhash:b +[1-9]");
        assertThat(staffa("inspect", file, "--json").output())
                .contains(
                        "\"column_groups\":[{\"columns\":[\"a\",\"b\"],\"bytes\":" + groupBytes + "},",
                        "{\"kind\":\"treap\",\"columns\":[\"f\",\"a\"],\"bytes\":");
    }

    @Test
    void verifies() throws IOException {
        assertThat(staffa("verify", numbers).output()).contains("is intact: 8192 rows");
        byte[] bytes = Files.readAllBytes(numbers);
        bytes[20] ^= 1;
        Path damaged = Files.write(folder.resolve("damaged.staffa"), bytes);
        assertThat(staffa("verify", damaged).failure()).contains("damaged.staffa is damaged");
    }

    @Test
    void refusesWrongUsage() {
        assertThat(staffa().usageError()).contains("demo", "import", "query", "verify");
        assertThat(staffa("qeury").usageError()).contains("qeury");
        assertThat(staffa("head").usageError()).contains("PATH");
        assertThat(staffa("head", numbers, "-n", -1).usageError()).contains("-1");
        assertThat(staffa("head", numbers, "--format", "xml").usageError()).contains("xml");
        assertThat(staffa("get", numbers).usageError()).contains("--row or --key");
        assertThat(staffa("get", numbers, "--row", 1, "--key", 1).usageError()).contains("--row or --key");
        assertThat(staffa("query", "SELECT * FROM 'a'", "--threads", 0).usageError())
                .contains("--threads");
        assertThat(staffa("query", "--help").output()).contains("--explain", "--threads");
        assertThat(staffa("import", "--help").output())
                .contains("inverted", "bloom", "hash", "treemap", "treap", "--column-group");
    }

    @Test
    void helpIsACommandToo() {
        assertThat(staffa("help").output()).contains("Commands:", "vacuum");
        assertThat(staffa("help", "get").output()).startsWith("Usage: staffa get");
        assertThat(staffa("help", "import").output()).contains("'hash(a)'", "'quadtree(p)'", "treap:a,b", "a,b,c");
    }

    @Test
    void tellsHowToWriteAStringAndAnIndex() {
        assertThat(staffa("query", "SELECT * FROM '" + numbers + "' WHERE id = \"SEA\"")
                        .failure())
                .contains("no column \"SEA\"", "'single quotes'");
        assertThat(staffa("import", "in.csv", "-o", folder.resolve("out.staffa"), "--index", "name")
                        .usageError())
                .contains("KIND:COLUMN", "'name'");
    }

    private static Run headInto(String writeError) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(writeError);
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        return new Run(Main.run(List.of("head", numbers.toString()), failing, err), "", err.toString(UTF_8));
    }

    @Test
    void failsOnAFullDiskButNotOnAClosedPipe() {
        assertThat(headInto("No space left on device").failure()).contains("No space left on device");
        assertThat(headInto("Broken pipe")).isEqualTo(new Run(0, "", ""));
    }

    @Test
    void demoExplainsUnderTheAnswerWhenBothStreamsAreOne() {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        List<String> arguments = List.of("demo", folder.resolve("joined").toString(), "--rows", "2000");
        assertThat(Main.run(arguments, both, both)).isZero();
        assertThat(both.toString(UTF_8))
                .containsSubsequence("$ staffa import", "Wrote", "$ staffa inspect", "$ staffa query")
                .containsPattern("--explain\n *count\\(\\*\\).*\n[- ]+\n *\\d.*\n\nstep +blocklets");
    }

    @Test
    void demoShowsSkippingAndReplacesNothing() {
        Path demo = folder.resolve("it's a demo");
        Run run = staffa("demo", demo, "--rows", 20_000);
        assertThat(run.output()).contains("$ staffa import", "20000 rows in 1 blocklet", "$ staffa query");
        assertThat(run.err()).containsPattern("skipped by \\D+ 0 +1\\d\n");
        assertThat(staffa("demo", demo).failure()).contains("exists");
    }
}
