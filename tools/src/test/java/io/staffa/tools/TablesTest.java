package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
    @TempDir
    Path folder;

    private Path table;

    @BeforeEach
    void nameTheTable() {
        table = folder.resolve("t");
    }

    private Run load(String text, String... options) throws IOException {
        return loadInto(table, text, options);
    }

    private Run loadInto(Path output, String text, String... options) throws IOException {
        Path input = Files.writeString(folder.resolve("input"), text);
        return staffa(Stream.concat(Stream.of("import", input, "-o", output), Stream.of(options))
                .toArray());
    }

    private static String told(Run run) {
        assertThat(run.output()).isEmpty();
        return run.err();
    }

    private String rows() {
        return staffa("query", "SELECT * FROM '" + table + "' ORDER BY 1", "--format", "csv")
                .output();
    }

    @Test
    void everyCommandSeesEachChange() throws IOException {
        assertThat(told(load("id,v\n3,30\n1,10\n2,20\n", "--sort-by=id"))).contains("3 rows", "new table");
        assertThat(told(load("v,id,note\n40,4,new\n", "--append"))).contains("Appended 1 row");
        assertThat(told(staffa("delete", table, "--where", "v = 30"))).contains("Deleted 1 row");
        assertThat(told(load("ID,v\n1,11\n5,50\n", "--upsert=id"))).contains("Upserted 2 rows");
        String expected = "id,v,note\n1,11,\n2,20,\n4,40,new\n5,50,\n";
        assertThat(rows()).isEqualTo(expected);
        assertThat(staffa("head", table, "--format", "csv").output().lines())
                .containsExactlyInAnyOrderElementsOf(expected.lines().toList());
        assertThat(staffa("get", table, "--key", 1, "--format", "csv").output()).isEqualTo("id,v,note\n1,11,\n");
        assertThat(staffa("get", table, "--row", 0).failure()).contains("is a table", "--key");
        assertThat(staffa("schema", table).output()).isEqualTo("id BIGINT,\nv BIGINT,\nnote STRING\n");
        assertThat(staffa("verify", table).output()).contains("is intact: 4 rows in 3 files");
        assertThat(staffa("inspect", table).output())
                .contains("4 rows in 3 files", "version 4", "2 deleted rows", "Sorted by: id", "range(id)");
        assertThat(staffa("inspect", table, "--json").output())
                .contains("\"version\":4,", "\"deleted_rows\":2,", "\"rows\":1,", "\"deleted_rows\":2}");
        staffa("export", table, "-o", folder.resolve("out.csv")).output();
        assertThat(Files.readAllLines(folder.resolve("out.csv")))
                .containsExactlyInAnyOrderElementsOf(expected.lines().toList());

        assertThat(told(staffa("compact", table))).contains("Rewrote 3 files", "now has 1 file");
        assertThat(told(staffa("compact", table))).contains("already compact");
        assertThat(told(staffa("index", table, "--add", "hash:v"))).contains("Added");
        assertThat(staffa("inspect", table).output()).contains("Indexes: hash:v");
        assertThat(told(staffa("index", table, "--drop", "hash:v"))).contains("Dropped");
        assertThat(staffa("index", table, "--drop", "hash:v").failure()).contains("no index");
        assertThat(told(staffa("vacuum", table))).contains("Removed 0 files");
        told(staffa("vacuum", table, "--retain", "0s"));
        assertThat(table.resolve("data").toFile().list()).hasSize(1);
        assertThat(rows()).isEqualTo(expected);
    }

    @Test
    void countsTheFilesThatTheGlobalIndexLeaves() throws IOException {
        told(load(
                IntStream.range(0, 400).mapToObj(i -> i + "\n").collect(joining("", "id\n", "")),
                "--partition-by=hash(id)",
                "--files=4"));
        Run run =
                staffa("query", "SELECT id FROM '" + table + "' WHERE id = 77", "--stats", "--explain", "--format=csv");
        assertThat(run.output()).isEqualTo("id\n77\n");
        assertThat(run.err()).contains("global index skipped 3 of 4 files", "\"files_total\":4,\"files_read\":1,");
    }

    @Test
    void anAppendReadsTextWithTheTablesTypes() throws IOException {
        assertThat(told(load("n,code\n1,a\n", "--append", "--schema=n INT"))).contains("new table");
        told(load("n,CODE\n2,007\n", "--append"));
        told(load("{\"n\":3,\"code\":\"2024-01-01\"}\n", "--append"));
        told(load("n,code\n4,\n", "--append"));
        assertThat(staffa("schema", table).output()).isEqualTo("n INT,\ncode STRING\n");
        for (String wide : List.of("n\n5000000000\n", "n\n1.5\n", "{\"n\":5000000000}")) {
            assertThat(load(wide, "--append").failure()).contains("does not fit INT", "--schema");
        }
        assertThat(load("n\nfive\n", "--append", "--schema=n STRING").failure()).contains("no type holds both");
        told(load("n\n5000000000\n", "--append", "--schema=n BIGINT"));
        assertThat(rows()).isEqualTo("n,code\n1,a\n2,007\n3,2024-01-01\n4,\n5000000000,\n");
    }

    @Test
    void typedInputWidensTheTable() throws IOException {
        told(load("n\n5000000000\n"));
        Path parquet = folder.resolve("wide.parquet");
        staffa("export", table, "-o", parquet).output();
        told(load("n\n1\n", "--overwrite", "--schema=n INT"));
        told(staffa("import", parquet, "-o", table, "--append"));
        assertThat(rows()).isEqualTo("n\n1\n5000000000\n");
    }

    @Test
    void anAppendTakesOnlyTheTablesOwnLayout() throws IOException {
        String text = "a,b,c\n1,2,3\n";
        String[] same = {
            "--append",
            "--sort-by=A",
            "--index=bloom:a,B",
            "--column-group=b,C",
            "--blocklet-rows=2048",
            "--partition-by=HASH( A )",
            "--files=2"
        };
        told(load(text, same));
        told(load(text, same));
        for (String option : List.of(
                "--sort-by=a DESC",
                "--index=hash:a",
                "--column-group=a,b",
                "--blocklet-rows=1024",
                "--partition-by=range(a)",
                "--files=3")) {
            assertThat(load(text, "--append", option).failure()).contains(option.substring(0, option.indexOf('=')));
        }
        assertThat(rows()).isEqualTo("a,b,c\n1,2,3\n1,2,3\n");
    }

    @Test
    void nothingIsReplacedUnaskedAndNoOtherFolderEver() throws IOException {
        load("n\n300\n", "--schema=n TINYINT").failure();
        told(load("n\n1\n", "--append"));
        assertThat(load("n\n2\n").failure()).contains("--append", "--overwrite");
        assertThat(load("n\n2\n2\n", "--upsert=n").failure()).contains("2");
        assertThat(load("n\n2\n", "--upsert=m").failure()).contains("--upsert", "\"m\"");
        assertThat(load("n\n2\n", "--append", "--overwrite").usageError()).contains("only one");
        for (String inside : List.of("x.staffa", "data/x.staffa", "a/b")) {
            assertThat(loadInto(table.resolve(inside), "n\n2\n").failure()).contains("lies in the table");
        }
        assertThat(staffa("export", table, "-o", table.resolve("x.csv")).failure())
                .contains("lies in the table");
        assertThat(rows()).isEqualTo("n\n1\n");

        Path kept =
                Files.writeString(Files.createDirectory(folder.resolve("other")).resolve("kept"), "text");
        for (String mode : List.of("--overwrite", "--append")) {
            assertThat(loadInto(folder.resolve("other"), "n\n2\n", mode).failure())
                    .contains("not a table");
            assertThat(loadInto(kept, "n\n2\n", mode).failure()).contains("is a file");
        }
        assertThat(kept).hasContent("text");
    }

    @Test
    void aMemberIsInspectedAndVerifiedAloneButNotQueried() throws IOException {
        told(load("n\n1\n2\n", "--sort-by=n", "--index=inverted:n"));
        told(staffa("delete", table, "--where", "n = 1"));
        String member;
        try (Table opened = Table.open(table)) {
            member = opened.files().get(0).location();
        }
        assertThat(staffa("inspect", member).output()).contains("2 rows in 1 blocklet");
        assertThat(staffa("inspect", member, "--chunk", "n").output()).isNotEmpty();
        told(staffa("inspect", member, "--html", folder.resolve("page.html"), "--where", "n = 2"));
        assertThat(staffa("verify", member).output()).contains("is intact: 2 rows");
        for (Run run : List.of(
                staffa("query", "SELECT count(*) FROM '" + member + "'"),
                staffa("head", member),
                staffa("head", table.resolve("data")),
                staffa("get", member, "--key", 1),
                staffa("get", member, "--row", 0),
                staffa("export", member, "-o", folder.resolve("out.csv")))) {
            assertThat(run.failure()).contains("one file of a table");
        }
        assertThat(staffa("compact", member).failure()).contains("part of the table");
    }

    @Test
    void changesExplainThemselvesOffATable() throws IOException {
        Path file = folder.resolve("plain/a.staffa");
        told(loadInto(file, "n\n1\n"));
        assertThat(staffa("delete", file, "--where", "n = 1").failure()).contains("is one file", "only tables");
        assertThat(staffa("compact", folder.resolve("plain")).failure()).contains("plain folder");
        assertThat(staffa("index", file, "--add", "hash:n").failure()).contains("only tables");
        assertThat(staffa("vacuum", table).failure()).contains("no table");
        told(load("n\n1\n"));
        assertThat(staffa("delete", table).usageError()).contains("--where");
        assertThat(staffa("index", table).usageError()).contains("--add or --drop");
        assertThat(staffa("vacuum", table, "--retain", "24").usageError()).contains("24h");
    }

    @Test
    void addingRowsSaysWhichColumnsDiffer() throws IOException {
        load("id,url,amount\n1,a,5\n2,b,6\n", "--sort-by=url").output();
        assertThat(told(load("id,amount\n1,9\n3,7\n", "--upsert=id"))).contains("keep their old values", ": url");
        assertThat(told(load("id,note\n4,x\n", "--append")))
                .contains("adds to the table: note", "its rows: url, amount");
        assertThat(load("code,place\nx,y\n", "--append").failure()).contains("no column in common", "code", "amount");
        assertThat(rows()).isEqualTo("id,url,amount,note\n1,a,9,\n2,b,6,\n3,,7,\n4,,,x\n");
    }

    private Run loadJson(String text, String... options) throws IOException {
        return load(text.replace('\'', '"'), options);
    }

    private String values(String columns) {
        return staffa("query", "SELECT " + columns + " FROM '" + table + "' ORDER BY id", "--format=csv")
                .output()
                .lines()
                .skip(1)
                .collect(joining(" "));
    }

    private void loadTwoStructs() throws IOException {
        told(loadJson("{'id':1,'a':'x','s':{'p':1,'q':2}}\n{'id':2,'a':'y','s':{'p':3,'q':4}}"));
    }

    @Test
    void jsonHasOnlyItsOwnFieldsOfTheTablesStructs() throws IOException {
        told(loadJson(
                "{'id':1,'s':{'p':1,'q':2,'t':{'u':3,'v':4}}}",
                "--schema=s STRUCT<p INT, q INT, t STRUCT<u INT, v INT>>"));
        String schema = staffa("schema", table).output();
        String all = "id, s.p, s.q, s.t.u, s.t.v";
        assertThat(told(loadJson("{'id':1,'s':{'t':{'V':40},'p':10}}", "--upsert=id")))
                .contains("keep their old values", ": s.q, s.t.u");
        assertThat(told(loadJson("{'id':2,'s':{'q':5}}", "--append"))).contains("its rows: s.p, s.t");
        assertThat(values(all)).isEqualTo("1,10,2,3,40 2,,5,,");
        assertThat(staffa("schema", table).output()).isEqualTo(schema);
        assertThat(loadJson("{'id':1,'s':7}", "--upsert=id").failure()).contains("does not fit");

        told(loadJson("{'id':1,'s':{'p':11}}", "--upsert=id", "--schema=s STRUCT<p INT, q INT>"));
        assertThat(told(loadJson("{'id':2,'s':{'r':'new'}}", "--upsert=id"))).contains("adds to the table: s.r");
        assertThat(values(all + ", s.r")).isEqualTo("1,11,,3,40, 2,,5,,,new");
        told(loadJson("{'id':1,'s':null}", "--upsert=id"));
        assertThat(rows()).startsWith("id,s\n1,\n2,\"{");
    }

    @Test
    void csvCellsHaveOnlyTheirOwnFieldsOfTheTablesStructs() throws IOException {
        loadTwoStructs();
        String all = "id, a, s.p, s.q";
        String mixed = "id,s\n1,'{''p'':5,''q'':6}'\n2,'{''p'':7}'\n";
        assertThat(loadJson(mixed, "--upsert=id").failure()).contains("input, line 3 lacks \"s.q\"", "write null");
        assertThat(loadJson("id,s\n1,{}\n", "--upsert=id").failure()).contains("lacks \"s.p\"");
        assertThat(loadJson("id,s\n1,'{''p'':'\n", "--upsert=id").failure()).contains("line 2", "\"s\"");

        assertThat(told(loadJson("id,s\n1,'{''p'':10}'\n3,\\N\n4,\n", "--upsert=id")))
                .contains("keep their old values", "s.q");
        assertThat(values(all)).isEqualTo("1,x,10,2 2,y,3,4 3,,, 4,,,");
        told(loadJson(mixed, "--upsert=id", "--schema=s STRUCT<p BIGINT, q BIGINT>"));
        told(loadJson("id,s\n5,'{''q'':8}'\n6,'{''r'':9}'\n", "--append"));
        told(load("id,s\n3,\n", "--upsert=id"));
        assertThat(values(all + ", s.r")).isEqualTo("1,x,5,6, 2,y,7,, 3,,,, 4,,,, 5,,,8, 6,,,,9");
    }

    @Test
    void anUpsertRefusesJsonRowsThatDifferInTheTablesColumns() throws IOException {
        loadTwoStructs();
        String all = "id, a, s.p, s.q";
        String columns = "{'id':1,'a':'X'}\n{'id':2,'s':{'p':30}}";
        assertThat(loadJson(columns, "--upsert=id").failure())
                .contains("input, line 2", "lacks \"a\"", "separately", "write null", "--schema 'a STRING'");
        assertThat(loadJson(columns, "--upsert=id", "--schema=a STRING").failure())
                .contains("input, line 1", "lacks \"s\"", "--schema 's STRUCT<p BIGINT, q BIGINT>'");
        assertThat(loadJson("{'id':1,'s':{'p':5,'q':6}}\n{'id':2,'s':{'p':7}}", "--upsert=id")
                        .failure())
                .contains("line 2", "lacks \"s.q\"");
        assertThat(loadJson("{'id':1,'s':{}}", "--upsert=id").failure()).contains("lacks \"s.p\"");
        assertThat(values(all)).isEqualTo("1,x,1,2 2,y,3,4");

        told(loadJson("{'id':1,'s':{'p':null,'r':1},'b':1}\n{'id':2,'s':{'p':5}}\n{'id':3,'s':null}", "--upsert=id"));
        assertThat(values(all + ", s.r, b")).isEqualTo("1,x,,2,1,1 2,y,5,4,, 3,,,,,");
        told(loadJson(columns, "--upsert=id", "--schema=a STRING, s STRUCT<p BIGINT, q BIGINT>"));
        told(loadJson("{'id':4,'a':'z'}\n{'id':5,'s':{'q':6}}", "--append"));
        assertThat(values(all)).isEqualTo("1,X,, 2,,30, 3,,, 4,z,, 5,,,6");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "arrow"})
    void anUpsertRefusesFilesThatDifferInTheTablesColumns(String format) throws IOException {
        loadTwoStructs();
        Path parts = Files.createDirectory(folder.resolve("parts"));
        Path plain = folder.resolve("plain.staffa");
        List<String> texts =
                List.of("{\"id\":1,\"a\":\"X\",\"s\":{\"p\":10},\"b\":1}", "{\"id\":2,\"s\":{\"p\":30,\"q\":40}}");
        for (int i = 0; i < texts.size(); i++) {
            told(loadInto(plain, texts.get(i), "--overwrite"));
            staffa("export", plain, "-o", parts.resolve(i + "." + format)).output();
        }
        String struct = "--schema=s STRUCT<p BIGINT, q BIGINT>";
        assertThat(staffa("import", parts, "-o", table, "--upsert=id").failure())
                .contains("0." + format + " lacks \"s.q\"");
        assertThat(staffa("import", parts, "-o", table, "--upsert=id", struct).failure())
                .contains("1." + format + " lacks \"a\"");
        assertThat(values("id, a, s.p, s.q")).isEqualTo("1,x,1,2 2,y,3,4");
        told(staffa("import", parts, "-o", table, "--upsert=id", struct + ", a STRING"));
        assertThat(values("id, a, s.p, s.q, b")).isEqualTo("1,X,10,,1 2,,30,40,");
        told(staffa("import", parts, "-o", table, "--append"));
    }

    @Test
    void anUpsertRefusesAColumnThatOnlySomeFoldersName() throws IOException {
        loadTwoStructs();
        Path parts = folder.resolve("parts");
        Files.writeString(Files.createDirectories(parts.resolve("a=X")).resolve("in.csv"), "id\n1\n");
        Files.writeString(parts.resolve("out.csv"), "id\n2\n");
        assertThat(staffa("import", parts, "-o", table, "--upsert=id").failure())
                .contains("out.csv lacks \"a\"");
        told(staffa("import", parts, "-o", table, "--upsert=id", "--schema=a STRING"));
        assertThat(values("id, a, s.p")).isEqualTo("1,X,1 2,,3");
    }

    @Test
    void anUpsertKeepsAPointUnlessItChangesTheCoordinates() throws IOException {
        load("id,lon,lat,n\n1,1.5,2.5,0\n2,3.5,4.5,0\n", "--point=p=lon,lat").output();
        load("id,n\n1,7\n", "--upsert=id").output();
        assertThat(load("id,lat\n1,9.5\n", "--upsert=id").failure()).contains("--point p=");
        assertThat(rows()).contains("1,1.5,2.5,7,POINT (1.5 2.5)");
    }

    @Test
    void theDataOfALostManifestIsNamedAndOutlivesAVacuum() throws IOException {
        load("id\n1\n").output();
        load("id\n2\n", "--append").output();
        Path data;
        try (Table opened = Table.open(table)) {
            data = Path.of(opened.files().get(1).location());
        }
        Path manifest = table.resolve("_staffa/0000000000000000002.manifest");
        Path copy = Files.move(manifest, folder.resolve("copy"));
        assertThat(staffa("verify", table).failure()).contains(data.toString()).doesNotContain("intact");
        assertThat(told(staffa("vacuum", table))).contains("Removed 0 files");
        Files.copy(copy, manifest);
        assertThat(rows()).isEqualTo("id\n1\n2\n");

        Files.delete(manifest);
        Files.setLastModifiedTime(data, FileTime.from(Instant.now().minus(Duration.ofDays(8))));
        assertThat(told(staffa("vacuum", table))).contains("Removed 1 file");
        assertThat(staffa("verify", table).failure()).contains("it was committed, but is missing");
        told(staffa("vacuum", table, "--retain", "0s"));
        assertThat(staffa("verify", table).output()).contains("is intact");
    }
}
