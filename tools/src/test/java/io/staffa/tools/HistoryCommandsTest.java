package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.table.Table;
import io.staffa.table.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryCommandsTest {
    @TempDir
    Path folder;

    private Path table;

    @BeforeEach
    void makeTheTable() throws IOException {
        table = folder.resolve("t");
        told(load("id,v\n1,10\n2,20\n3,30\n", "--sort-by=id", "--schema=v INT"));
    }

    private static Run run(List<Object> first, String... options) {
        return staffa(Stream.concat(first.stream(), Stream.of(options)).toArray());
    }

    private Run load(String text, String... options) throws IOException {
        return run(List.of("import", Files.writeString(folder.resolve("input"), text), "-o", table), options);
    }

    private Run on(String command, String... options) {
        return run(List.of(command, table), options);
    }

    private Run query(String... options) {
        return run(List.of("query", "SELECT * FROM '" + table + "' ORDER BY 1", "--format=csv"), options);
    }

    private String rows(String... options) {
        return query(options).output().lines().collect(joining(" "));
    }

    private static String told(Run run) {
        assertThat(run.output()).isEmpty();
        return run.err();
    }

    private List<Version> versions() {
        try (Table opened = Table.open(table)) {
            return opened.history();
        }
    }

    @Test
    void aDeleteIsCountedListedAndUndone() {
        assertThat(told(on("delete", "--where=id > 1", "--dry-run"))).contains("Would delete 2 of 3 rows");
        assertThat(told(on("delete", "--where=id > 9")))
                .contains("Deleted 0 rows")
                .doesNotContain("restore");
        assertThat(versions()).hasSize(1);
        assertThat(told(on("delete", "--where=id > 1")))
                .contains(
                        "Deleted 2 rows", "until a compaction, and for 7d", "staffa restore " + table + " --version 1");
        assertThat(told(on("restore", "--version=1"))).contains("as version 3, which has 3 rows");
        assertThat(rows()).isEqualTo("id,v 1,10 2,20 3,30");
        assertThat(on("history", "--format=csv").output().replaceAll(",[-\\d]+ [\\d:.]+Z,", ",T,"))
                .isEqualTo("""
                version,time,operation,rows_added,rows_deleted,rows
                1,T,create,3,0,3
                2,T,delete,0,2,1
                3,T,restore,2,0,3
                """);
        assertThat(on("restore", "--version=9").failure()).contains("no version 9");
        assertThat(on("restore").usageError()).contains("--version");
        assertThat(on("delete", "--where=id > 1", "--dry-run", "--erase").usageError())
                .contains("only one");
    }

    @Test
    void anErasureSaysWhatItGaveUp() throws IOException {
        told(load("id,v\n4,40\n", "--append"));
        assertThat(told(on("delete", "--where=id = 9", "--erase"))).contains("nothing was erased");
        assertThat(told(on("delete", "--where=id = 2", "--erase"))).contains("Erased 1 row", "versions 1 to 2");
        assertThat(query("--version=2").failure()).contains("no longer keeps version 2");
        told(on("delete", "--where=id = 4"));
        assertThat(told(on("delete", "--where=id = 4", "--erase"))).contains("already deleted", "versions 3 to 4");
        assertThat(rows()).isEqualTo("id,v 1,10 3,30");
    }

    @Test
    void aShorterRetentionSaysWhichVersionsItCost() {
        assertThat(told(on("alter", "--retain=30d"))).doesNotContain("gone");
        assertThat(told(on("alter", "--retain=0s"))).contains("versions before 3 were past the retention");
        assertThat(versions()).extracting(Version::number).containsExactly(3L);
    }

    @Test
    void aKeyIsRefusedUnderASpatialOrder() {
        told(on("alter", "--sort-by=zorder(id, v)"));
        assertThat(on("get", "--key=1").failure()).contains("no sort key", "hilbert(p) is not one", "staffa alter");
    }

    @Test
    void anAppendNamesTheTypesThatItChangesAndTheFieldsThatItAddsInArrays() throws IOException {
        assertThat(told(load("{\"id\":4,\"v\":4,\"n\":null,\"l\":[{\"a\":null}]}", "--append")))
                .contains("adds to the table: n, l")
                .doesNotContain("new type");
        String drifted = "{\"id\":5,\"v\":5,\"n\":9.5,\"l\":[{\"a\":1,\"b\":true}]}";
        assertThat(told(load(drifted, "--append", "--schema=v BIGINT")).lines())
                .contains(
                        "Columns that the input adds to the table: l.b",
                        "Columns that the input gives a new type: v BIGINT, n DOUBLE, l.a BIGINT");
        assertThat(told(load("id,v,n\n6,6,\n", "--append", "--schema=v INT"))).doesNotContain("new type");
    }

    @Test
    void everyReadingCommandTakesAVersion() throws IOException {
        told(on("alter", "--rename=id=tmp", "--rename=v=id", "--rename=tmp=v", "--sort-by=id"));
        told(load("v,id\n4,5\n", "--append"));
        assertThat(on("get", "--key=20", "--format=csv").output()).isEqualTo("v,id\n2,20\n");
        assertThat(on("get", "--key=5", "--format=csv").output()).isEqualTo("v,id\n4,5\n");
        assertThat(on("head", "-n=1", "--format=csv").output()).isEqualTo("v,id\n1,10\n");

        assertThat(rows("--version=1")).isEqualTo("id,v 1,10 2,20 3,30");
        assertThat(on("get", "--key=2", "--version=1", "--format=csv").output()).isEqualTo("id,v\n2,20\n");
        assertThat(on("head", "-n=1", "--version", "1", "--format=csv").output())
                .isEqualTo("id,v\n1,10\n");
        assertThat(on("schema", "--version=1").output()).isEqualTo("id BIGINT,\nv INT\n");
        assertThat(on("inspect", "--version=1").output()).contains("3 rows in 1 file", "Table version 1,");
        assertThat(on("verify", "--version=1").output()).contains("intact: 3 rows");
        Path out = folder.resolve("out.csv");
        told(on("export", "--version=2", "--output=" + out));
        assertThat(out).hasContent("v,id\n1,10\n2,20\n3,30\n");
        assertThat(staffa("--version").output()).startsWith("staffa ");
    }

    @Test
    void aTimeIsReadInUtcUnlessItHasAnOffset() {
        told(on("delete", "--where=id > 1"));
        List<String> printed = on("history", "--format=csv")
                .output()
                .lines()
                .map(line -> line.split(",", -1)[1])
                .toList();
        Instant first = versions().get(0).committed();
        for (String time : List.of(
                printed.get(1),
                printed.get(1).replace("Z", ""),
                first.toString(),
                first.atOffset(ZoneOffset.ofHours(-7)).toString(),
                versions().get(1).committed().minusNanos(1).toString())) {
            assertThat(rows("--at", time)).as(time).isEqualTo("id,v 1,10 2,20 3,30");
        }
        assertThat(rows("--at", printed.get(2))).isEqualTo("id,v 1,10");
        assertThat(rows("--at=2999-01-01")).isEqualTo("id,v 1,10");
        assertThat(query("--at=2001-03-01").failure()).contains("no version from 2001-03-01T00:00:00Z");
        assertThat(query("--at=yesterday").usageError()).contains("--at", "such as");
        assertThat(query("--at=2999-01-01", "--version=1").usageError()).contains("only one");
    }

    @Test
    void onlyATableHasVersions() {
        Path file = folder.resolve("plain/a.staffa");
        told(on("import", "--output=" + file));
        for (Path path : List.of(file, file.getParent())) {
            for (Run run : List.of(
                    staffa("history", path),
                    staffa("query", "SELECT * FROM '" + path + "'", "--at=2999-01-01"),
                    staffa("get", path, "--row=0", "--version=1"),
                    staffa("inspect", path, "--version=1"),
                    staffa("verify", path, "--version=1"))) {
                assertThat(run.failure()).contains("only a table has versions");
            }
        }
        for (String option : List.of("--retain=1d", "--load-id=a", "--replace-where=id = 1")) {
            assertThat(on("import", "--output=" + file, "--overwrite", option).usageError())
                    .contains(option.substring(0, option.indexOf('=')));
        }
    }

    @Test
    void alterationsApplyInTheOrderTypedAndInOneCommit() {
        assertThat(told(on(
                        "alter",
                        "--widen=v BIGINT",
                        "--rename=v=\"a = b\"",
                        "--add=v STRUCT<x INT>",
                        "--add=v.y DATE",
                        "--rename",
                        "v.x = z",
                        "--add=\"p.q\" DECIMAL(5, 2)",
                        "--threads=1")))
                .contains("widened v to BIGINT; renamed v to \"a = b\"; added v STRUCT<x INT>", "needs no compaction");
        assertThat(on("schema").output())
                .isEqualTo("id BIGINT,\n\"a = b\" BIGINT,\nv STRUCT<z INT, y DATE>,\np.q DECIMAL(5,2)\n");
        assertThat(told(on(
                        "alter",
                        "--drop=v",
                        "--drop=\"p.q\"",
                        "--rename=\"a = b\"=v",
                        "--sort-by=",
                        "--drop=id",
                        "--add=id INT")))
                .contains("staffa compact to remove the dropped values");
        assertThat(rows()).isEqualTo("v,id 10, 20, 30,");
        assertThat(on("alter", "--rename=v=w", "--drop=v").failure()).contains("no column \"v\"");
        assertThat(versions()).hasSize(3);

        assertThat(told(on("alter", "--files=3", "--partition-by=hash(v)"))).contains("staffa compact");
        assertThat(on("inspect").output()).contains("hash(v)", "3 buckets");
        assertThat(on("alter").usageError()).contains("--rename");
        assertThat(on("alter", "--files=2").usageError()).contains("--partition-by");
        assertThat(on("alter", "--files=0", "--partition-by=hash(v)").usageError())
                .contains("not 0");
        assertThat(on("alter", "--rename=v").usageError()).contains("a=b");
        assertThat(on("alter", "--add=n").usageError()).contains("'a BIGINT'");
        assertThat(on("alter", "--add=n INT NOT NULL").usageError()).contains("only its type");
        assertThat(told(on("alter", "--rename=v=\u001b[2J"))).contains("\\u001b[2J");
    }

    @Test
    void theRetentionIsTheTablesOwn() throws IOException {
        assertThat(on("inspect").output()).contains("Retention: 7d");
        told(load("id\n1\n", "--overwrite", "--retain=90m"));
        told(load("id\n2\n", "--append", "--retain=5400s"));
        assertThat(load("id\n3\n", "--append", "--retain=1d").failure()).contains("is 90m", "staffa alter");
        assertThat(on("inspect", "--json").output()).contains("\"retention_ms\":5400000");
        assertThat(told(on("vacuum"))).contains("Removed 0 files", "90m");
        assertThat(told(on("compact"))).contains("retention, which is 90m");
        assertThat(told(on("alter", "--retain=0s"))).contains("retention to 0s");
        assertThat(told(on("delete", "--where=id = 1"))).contains("cannot be undone");
        told(on("vacuum"));
        assertThat(versions()).hasSize(1);

        table = folder.resolve("new");
        told(load("id\n1\n", "--upsert=id", "--retain=30d"));
        assertThat(on("inspect").output()).contains("Retention: 30d");
    }

    @Test
    void aLoadCanBeRunAgain() throws IOException {
        told(load("id,v\n4,40\n", "--append", "--load-id=four", "--sort-by=id"));
        told(on("alter", "--sort-by=v"));
        assertThat(told(load("id,v\n4,40\n", "--append", "--load-id=four", "--sort-by=id")))
                .contains("already has the load 'four'");
        assertThat(load("id\n5\n", "--append", "--load-id=").usageError()).contains("--load-id");

        assertThat(told(load("id,w\n2,x\n5,x\n", "--replace-where=v = 20 OR w = 'x' OR id = 3")))
                .contains("Wrote 2 rows", "in place of 2 rows");
        assertThat(load("id\n1\n2\n", "--replace-where=id = 1").failure()).contains("not true of 1");
        assertThat(load("id\n1\n", "--replace-where=nope = 1").failure()).contains("nope");
        assertThat(load("id\n1\n", "--replace-where=id = 1", "--append").usageError())
                .contains("--replace-where");
        assertThat(rows()).isEqualTo("id,v,w 1,10, 2,,x 4,40, 5,,x");
    }
}
