package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import io.staffa.reader.StaffaReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders, stdin and compressed files as the inputs of import. */
class ImportInputsTest {
    @TempDir
    Path folder;

    @Test
    void compressedFilesMayHaveSeveralMembers() throws IOException {
        Path gzip = file("a.csv.gz", gzip(bytes("n\n1\n")), gzip(bytes("2\n")));
        Path zstd = file("b", Zstd.compress(bytes("n\n3\n")), Zstd.compress(bytes("4\n")));
        importing(gzip, zstd).output();
        assertThat(table()).isEqualTo("n BIGINT: [1][2][3][4]");
    }

    @Test
    void aCompressedFileThatIsCutShortIsRefused() throws IOException {
        byte[] text = bytes(numbers(50_000));
        for (byte[] whole : List.of(gzip(text), Zstd.compress(text))) {
            Path cut = file("cut", Arrays.copyOf(whole, whole.length - 20));
            assertThat(importing(cut).failure()).contains("Cannot read " + cut);
            assertThat(output()).doesNotExist();
        }
    }

    @Test
    void aLaterMemberThatIsCutShortIsRefused() throws IOException {
        byte[] text = bytes("1\n2\n");
        for (byte[] member : List.of(gzip(text), Zstd.compress(text))) {
            for (int length = 1; length < member.length; length++) {
                Path cut = file("cut", member, Arrays.copyOf(member, length));
                assertThat(importing(cut, "--header").failure()).contains("Cannot read " + cut);
            }
        }
    }

    @Test
    void aHeaderMayStartLikeParquet() throws IOException {
        importing(file("a.tsv", bytes("PARENT\tCHILD\n1\t2\n"))).output();
        assertThat(table()).isEqualTo("PARENT BIGINT, CHILD BIGINT: [1, 2]");
    }

    @Test
    void aBrokenLinkInAFolderIsRefused() throws IOException {
        Path in = Files.createDirectory(folder.resolve("in"));
        Files.writeString(in.resolve("a.csv"), "n\n1\n");
        Path link = Files.createSymbolicLink(in.resolve("b.csv"), folder.resolve("unmounted"));
        assertThat(importing(in).failure()).contains(link.toString());
    }

    @Test
    void aPartitionMayLackADeclaredColumn() throws IOException, SQLException {
        parquet("in/y=1", "1 AS a, 5 AS b");
        parquet("in/y=2", "2 AS a");
        importing(folder.resolve("in"), "--schema", "b BIGINT").output();
        assertThat(table()).endsWith("b BIGINT, y BIGINT: [1, 5, 1][2, null, 2]");
    }

    @Test
    void aFoldersValueIsNotLostWhereOnlyOtherFilesHoldItsColumn() throws IOException, SQLException {
        parquet("in/y=1", "1 AS a, 1 AS y");
        Path lacking = parquet("in/y=2", "2 AS a");
        Run run = importing(folder.resolve("in"));
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains(lacking + " lacks the column \"y\"");
    }

    @Test
    void norInJson() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("in/y=1")).resolve("a.jsonl"), "{\"a\":1,\"y\":1}");
        Path lacking = Files.writeString(
                Files.createDirectories(folder.resolve("in/y=2")).resolve("a.jsonl"), "{\"a\":2}");
        Run run = importing(folder.resolve("in"));
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains(lacking + " lacks the column \"y\"");
    }

    @Test
    void aNameWithADotIsNotTakenForAStructsField() throws IOException, SQLException {
        parquet("in/pos.y=3", "{'x': 1, 'y': 2} AS pos, '007' AS \"pos.x\"");
        importing(folder.resolve("in"), "--schema", "pos STRUCT<x BIGINT, y INT>")
                .output();
        assertThat(table()).contains("pos.x STRING", "pos.y BIGINT").endsWith(", 007, 3]");
    }

    @Test
    void stdinIsNamedInMessagesAndLeavesNoCopy() throws IOException {
        assertThat(fromStdin(bytes("a,b\n1,2\n3\n")).failure()).contains("stdin, line 3");
        assertThat(fromStdin(bytes("")).failure()).contains("stdin is empty");
        fromStdin(gzip(bytes("a;b\n1,5;x\n"))).output();
        assertThat(table()).isEqualTo("a DOUBLE, b STRING: [1.5, x]");
        assertThat(importing("-", "-").usageError()).contains("once");
    }

    @Test
    void compressedParquetIsKnownWithoutAName() throws IOException, SQLException {
        Path parquet = folder.resolve("a.parquet");
        duckDb("COPY (SELECT 7 AS n) TO '" + parquet + "'");
        fromStdin(Zstd.compress(Files.readAllBytes(parquet))).output();
        assertThat(table()).isEqualTo("n INT NOT NULL: [7]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"n\":1}\n{\"n\":2}", "\ufeff[\r\n  {\r\n    \"n\": 1},{\"n\":2}]"})
    void jsonIsKnownWithoutAName(String text) throws IOException {
        fromStdin(gzip(bytes(text))).output();
        assertThat(table()).isEqualTo("n BIGINT: [1][2]");
    }

    @Test
    void foldersGiveColumns() throws IOException {
        file("in/_SUCCESS");
        file("in/_temporary/0.csv", bytes("other\n1\n"));
        file("in/day=2020-04-03/shop=007/.0.crc", bytes("crc"));
        file("in/day=2020-04-03/shop=007/0", bytes("n\n1\n2\n"));
        file("in/day=2020-04-03/shop=007/1", bytes("n\n"));
        file("in/day=2020-04-03/shop=007/2");
        file("in/day=2020-04-04/shop=a%2Fb+c/more/0.csv.gz", gzip(bytes("n\n3\n")));
        file("in/day=__HIVE_DEFAULT_PARTITION__/0", bytes("n\n4\n"));
        importing(folder.resolve("in")).output();
        assertThat(table())
                .isEqualTo("n BIGINT, day DATE, shop STRING: "
                        + "[1, 2020-04-03, 007][2, 2020-04-03, 007][3, 2020-04-04, a/b+c][4, null, null]");
        assertThat(importing(folder.resolve("in/_temporary/0.csv"), folder.resolve("in"))
                        .failure())
                .contains("other");
    }

    @Test
    void namedFoldersGiveColumnsWhereTheyDiffer() throws IOException {
        Path first = file("year=2020/month=1/a.csv", bytes("n\n1\n"));
        Path second = file("year=2020/month=2/a.csv", bytes("n\n2\n"));
        assertThat(importing(first, second.getParent(), "--schema=month TINYINT")
                        .err())
                .contains("year=2020 makes no column");
        assertThat(table()).isEqualTo("n BIGINT, month TINYINT: [1, 1][2, 2]");
    }

    @Test
    void partitionedParquetKeepsItsColumn() throws SQLException {
        duckDb("COPY (SELECT range AS n, range // 2 AS half FROM range(5)) TO '" + folder.resolve("in")
                + "' (FORMAT parquet, PARTITION_BY half)");
        importing(folder.resolve("in"), "--sort-by=n").output();
        assertThat(table()).isEqualTo("n BIGINT, half BIGINT: [0, 0][1, 0][2, 1][3, 1][4, 2]");
    }

    @Test
    void aFolderWithoutDataIsRefused() throws IOException {
        assertThat(importing(file("in/_SUCCESS").getParent()).failure()).contains("holds no files");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void threadsChangeNeitherRowsNorWhichFaultIsNamed(int threads) throws IOException {
        String text = numbers(100_000);
        importing(file("in.csv", bytes(text)), "--threads=" + threads).output();
        assertThat(table())
                .isEqualTo(IntStream.range(0, 100_000)
                        .mapToObj(n -> "[" + n + "]")
                        .collect(Collectors.joining("", "n BIGINT: ", "")));
        assertThat(importing(folder.resolve("in.csv"), "--threads=" + threads, "--schema=n SMALLINT")
                        .failure())
                .contains("line 32770");
        Path faulty = file("in.csv", bytes(text + "1,2\n\"x\"y\n" + text));
        assertThat(importing(faulty, "--threads=" + threads).failure()).contains("line 100002", "2 cells");
    }

    private Run importing(Object... arguments) {
        return staffa(Stream.concat(Stream.of("import", "--overwrite", "-o", output()), Stream.of(arguments))
                .toArray());
    }

    private Run fromStdin(byte[] content) throws IOException {
        InputStream original = System.in;
        List<Path> before = copies();
        System.setIn(new ByteArrayInputStream(content));
        try {
            Run run = importing("-");
            assertThat(before).containsAll(copies());
            return run;
        } finally {
            System.setIn(original);
        }
    }

    private static List<Path> copies() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
            return files.filter(file -> file.toString().contains("staffa-input-"))
                    .toList();
        }
    }

    private String table() {
        try (StaffaReader reader = StaffaReader.open(output())) {
            return reader.scan().rows().stream()
                    .map(row -> row.values().toString())
                    .collect(Collectors.joining("", reader.schema() + ": ", ""));
        }
    }

    private Path output() {
        return folder.resolve("t.staffa");
    }

    private Path file(String name, byte[]... parts) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        try (OutputStream out = Files.newOutputStream(file)) {
            for (byte[] part : parts) {
                out.write(part);
            }
        }
        return file;
    }

    private Path parquet(String parent, String values) throws IOException, SQLException {
        Path file = Files.createDirectories(folder.resolve(parent)).resolve("part.parquet");
        duckDb("COPY (SELECT " + values + ") TO '" + file + "'");
        return file;
    }

    private static String numbers(int count) {
        return IntStream.range(0, count).mapToObj(n -> n + "\n").collect(Collectors.joining("", "n\n", ""));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    private static void duckDb(String statement) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = connection.createStatement()) {
            sql.execute(statement);
        }
    }
}
