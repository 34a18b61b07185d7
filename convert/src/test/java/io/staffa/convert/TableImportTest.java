package io.staffa.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.table.Alteration;
import io.staffa.table.CommitConflictException;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.ForwardingStorage;
import io.staffa.testdata.RandomData;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Retries, races, Staffa as input, and input whose columns drift. */
class TableImportTest {
    @TempDir
    Path folder;

    private Path table;

    @BeforeEach
    void nameTheTable() {
        table = folder.resolve("t");
    }

    /** Single quotes stand for double ones. */
    private Importer text(String text) {
        return new Importer()
                .from(new ByteArrayInputStream(text.replace('\'', '"').getBytes(UTF_8)), "rows")
                .toTable(table, TableOptions.defaults());
    }

    private Importer from(Path input) {
        return new Importer().from(input).toTable(table, TableOptions.defaults());
    }

    private static Importer in(String mode, Importer importer, int id) {
        return switch (mode) {
            case "overwrite" -> importer.overwrite();
            case "append" -> importer.append();
            case "upsert" -> importer.upsert("id");
            case "replaceWhere" -> importer.replaceWhere(Filter.equal("id", id));
            default -> importer;
        };
    }

    private String schema() {
        try (Table opened = Table.open(table)) {
            return opened.schema().toString();
        }
    }

    private String rows() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Table opened = Table.open(table);
                Result rows = opened.scan().orderBy("id").execute()) {
            opened.verify(checked -> {});
            new Exporter().toStream(rows, ExportFormat.JSONL, out);
        }
        return out.toString(UTF_8).replace("\"", "").strip().replace('\n', ' ');
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "overwrite", "append", "upsert", "replaceWhere"})
    void aRepeatedLoadDoesNothing(String mode) {
        List<String> notes = new ArrayList<>();
        try (PreparedImport slower = in(mode, text("id,v\n1,slow\n"), 1)
                .loadId("a")
                .onNote(notes::add)
                .prepare()) {
            assertThat(in(mode, text("id,v\n1,first\n"), 1).loadId("a").run()).isOne();
            assertThat(slower.write()).isZero();
        }
        assertThat(in(mode, from(folder.resolve("missing.csv")), 1)
                        .loadId("a")
                        .onNote(notes::add)
                        .run())
                .isZero();
        assertThat(notes).hasSize(2).allMatch(note -> note.contains("already has the load 'a'"));
        assertThat(rows()).isEqualTo("{id:1,v:first}");
    }

    @Test
    void aLoadThatArrivesWhileTheRowsAreWrittenIsARepeatToo() {
        Importer slower = text("id\n1\n").loadId("a").onProgress((label, total) -> {
            if (label.equals("Writing rows")) {
                text("id\n2\n").loadId("a").run();
            }
            return ProgressListener.NONE.start(label, total);
        });
        assertThat(slower.run()).isZero();
        assertThat(rows()).isEqualTo("{id:2}");
        assertThatThrownBy(text("id\n3\n").loadId("b")::run).hasMessageContaining("already exists");
        assertThatThrownBy(
                        text("id\n3\n").loadId("b").toFile(folder.resolve("a.staffa"), WriterOptions.defaults())::run)
                .hasMessageContaining("need a table");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "upsert", "replaceWhere"})
    void racingFirstWritersAllLand(String mode) {
        IntStream.range(0, 4)
                .mapToObj(id -> in(mode, text("id,v\n" + id + "," + (id == 2 ? "7" : "") + "\n"), id)
                        .prepare())
                .toList()
                .stream()
                .map(prepared -> CompletableFuture.runAsync(
                        () -> {
                            try (prepared) {
                                prepared.write();
                            }
                        },
                        work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(schema()).isEqualTo("id BIGINT, v BIGINT");
        assertThat(rows()).isEqualTo("{id:0,v:null} {id:1,v:null} {id:2,v:7} {id:3,v:null}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "overwrite"})
    void aTableThatChangedMeanwhileIsNotReplaced(String mode) {
        try (PreparedImport prepared = in(mode, text("id\n1\n"), 1).prepare()) {
            text("id\n2\n").run();
            assertThatThrownBy(prepared::write).isInstanceOf(CommitConflictException.class);
        }
        assertThat(rows()).isEqualTo("{id:2}");
    }

    @Test
    void aTableIsImportedOntoItselfAsItShows() {
        text("id,a,later\n1,10,\n2,20,\n").run();
        TableEditor editor = TableEditor.at(table);
        editor.delete(Filter.equal("id", 1));
        editor.alter(new Alteration.Rename("a", "b"));
        try (PreparedImport stale = from(table.resolve("../t")).overwrite().prepare()) {
            text("id,b\n3,30\n").append().run();
            assertThatThrownBy(stale::write).isInstanceOf(CommitConflictException.class);
        }
        assertThatThrownBy(from(table).overwrite().schema("b DATE")::run).hasMessageContainingAll("row 1", "\"b\"");
        assertThat(from(table).overwrite().schema("b STRING").run()).isEqualTo(2);
        text("id,later\n4,9.5\n").append().run();
        assertThat(schema()).isEqualTo("id BIGINT, b STRING, later DOUBLE");
        assertThat(rows()).isEqualTo("{id:2,b:20,later:null} {id:3,b:30,later:null} {id:4,b:null,later:9.5}");
    }

    @Test
    void aStaffaFileKeepsEveryValue() {
        for (int seed = 0; seed < 12; seed++) {
            Dice dice = new Dice(seed);
            Dataset data = RandomData.dataset(dice, RandomData.schema(dice), dice.between(0, 2000));
            Path file = folder.resolve("no-ending-" + seed);
            try (StaffaWriter writer = StaffaWriter.create(file, data.schema(), WriterOptions.defaults())) {
                writer.write(data.toBatch());
                writer.commit();
            }
            new Importer()
                    .from(file)
                    .overwrite()
                    .toFile(file, WriterOptions.defaults())
                    .run();
            try (StaffaReader reader = StaffaReader.open(file);
                    Result rows = reader.scan().execute()) {
                assertThat(data.firstDifference(Dataset.of(rows.schema(), rows)))
                        .as("seed %d", seed)
                        .isEmpty();
            }
        }
    }

    @Test
    void aFolderOnOtherStorageIsReadInPlace() throws IOException {
        Path parts = folder.resolve("parts");
        WriterOptions options = WriterOptions.defaults().metadata("staffa.crs.A:1", "{}");
        text("id,v\n1,10\n").toFile(parts.resolve("day=1/a.staffa"), options).run();
        text("id,v\n2,x\n").toFile(parts.resolve("day=2/b"), options).run();
        List<String> tasks = new ArrayList<>();
        Importer importer = new Importer()
                .from(new ForwardingStorage(Storage.local()), parts.toString())
                .onProgress((label, total) -> {
                    tasks.add(label);
                    return ProgressListener.NONE.start(label, total);
                })
                .toTable(table, TableOptions.defaults());
        assertThatThrownBy(importer::run).hasMessageContaining("Give one type for both");
        importer.schema("v STRING").run();
        assertThat(rows()).isEqualTo("{id:1,v:10,day:1} {id:2,v:x,day:2}");
        assertThat(tasks).containsExactly("Reading rows", "Writing rows");
        from(table).overwrite().run();
        try (Table opened = Table.open(table)) {
            assertThat(opened.snapshot().orElseThrow().options().layout().metadata())
                    .containsEntry("staffa.crs.A:1", "{}");
        }

        assertThatThrownBy(from(table).overwrite().separator(";")::run).hasMessageContaining("does not apply");
        assertThatThrownBy(from(folder).overwrite()::run).hasMessageContaining("t is a table");
        assertThatThrownBy(from(table.resolve("data")).overwrite()::run).hasMessageContaining("one file of a table");
        Files.writeString(parts.resolve("z.csv"), "id\n3\n");
        assertThatThrownBy(from(parts).overwrite()::run).hasMessageContaining("one format");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "upsert", "replaceWhere"})
    void aCsvColumnTakesItsTypeFromItsFirstValues(String mode) {
        text("id,a,b,given,word,empty\n1,,\\N,,NA,''\n").schema("given STRING").run();
        in(mode, text("id,a,b\n2,,\n"), 2).run();
        in(mode, text("id,a,b,given,word,empty\n3,9.5,2024-02-29,1,2,3\n"), 3).run();
        in(mode, text("id,a,b\n4,,\n"), 4).run();
        assertThat(schema()).isEqualTo("id BIGINT, a DOUBLE, b DATE, given STRING, word STRING, empty STRING");
        assertThat(rows())
                .startsWith("{id:1,a:null,b:null,given:null,word:NA,empty:}")
                .contains("{id:3,a:9.5,b:2024-02-29,given:1,word:2,empty:3}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "upsert"})
    void jsonGainsTypesAndFieldsAtAnyDepth(String mode) {
        text("{'id':1,'N':null,'s':{'a':null,'t':{'b':1}},'list':[[{'c':null,'e':1}]],'o':null}")
                .run();
        in(mode, text("{'id':2,'s':null,'list':[],'o':{'x':null}}"), 2).run();
        in(mode, text("id,s,list\n3,,'[[{''c'':null}]]'\n"), 3).run();
        in(
                        mode,
                        text(
                                "{'id':4,'n':[1],'s':{'a':true,'t':{'b':2,'k':null}},'list':[[{'c':1.5},null,{'d':{'f':'g'}}]],'o':{'x':4}}"),
                        4)
                .run();
        in(mode, text("id,s,list\n5,'{''t'':{''k'':5}}','[[{''d'':{''h'':6}}]]'\n"), 5)
                .run();
        assertThat(schema())
                .isEqualTo(
                        "id BIGINT, N ARRAY<BIGINT>, s STRUCT<a BOOLEAN, t STRUCT<b BIGINT, k BIGINT>>,"
                                + " list ARRAY<ARRAY<STRUCT<c DOUBLE, e BIGINT, d STRUCT<f STRING, h BIGINT>>>>, o STRUCT<x BIGINT>");
        assertThat(rows())
                .isEqualTo("{id:1,N:null,s:{a:null,t:{b:1,k:null}},list:[[{c:null,e:1,d:null}]],o:null}"
                        + " {id:2,N:null,s:null,list:[],o:{x:null}}"
                        + " {id:3,N:null,s:null,list:[[{c:null,e:null,d:null}]],o:null}"
                        + " {id:4,N:[1],s:{a:true,t:{b:2,k:null}},list:[[{c:1.5,e:null,d:null},null,{c:null,e:null,d:{f:g,h:null}}]],o:{x:4}}"
                        + " {id:5,N:null,s:{a:null,t:{b:null,k:5}},list:[[{c:null,e:null,d:{f:null,h:6}}]],o:null}");
    }

    @Test
    void theStructsOfAMapGainFieldsButDeclaredOnesDoNot() {
        String declared = "m MAP<INT, STRUCT<a INT>>";
        text("{'id':1,'m':{'7':{'a':1}}}").schema(declared).run();
        String row = "{'id':2,'m':{'8':{'b':2}}}";
        assertThatThrownBy(text(row).append().schema(declared)::run).hasMessageContaining("not among the fields");
        assertThatThrownBy(text("{'id':2,'m':[{'b':2}]}").append()::run).hasMessageContaining("does not fit MAP");
        text(row).append().run();
        assertThat(rows()).isEqualTo("{id:1,m:{7:{a:1,b:null}}} {id:2,m:{8:{a:null,b:2}}}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "upsert"})
    void untypedColumnsOfATableFitAnyType(String mode) {
        Path nulls = folder.resolve("nulls");
        text("{'id':1,'a':null,'g':null,'s':null,'l':[{'x':null,'y':1}]}")
                .toTable(nulls, TableOptions.defaults())
                .run();
        text("{'id':" + (mode.equals("upsert") ? 1 : 0)
                        + ",'a':[1],'g':'POINT (1 2)','s':{'p':1,'q':null},'l':[{'x':[2],'y':3}]}")
                .schema("g GEOMETRY")
                .run();
        in(mode, from(nulls), 1).run();
        text("{'id':2,'g':null,'s':{'q':5}}").append().run();
        assertThat(schema())
                .isEqualTo(
                        "id BIGINT, a ARRAY<BIGINT>, g GEOMETRY, s STRUCT<p BIGINT, q BIGINT>, l ARRAY<STRUCT<x ARRAY<BIGINT>, y BIGINT>>");
        assertThat(rows())
                .endsWith("{id:1,a:null,g:null,s:null,l:[{x:null,y:1}]} {id:2,a:null,g:null,s:{p:null,q:5},l:null}");
    }

    @Test
    void anUntypedColumnMayBeTheSortKeyOrMissingFromSomeUpsertedRows() {
        text("id,k\n1,\n")
                .toTable(
                        table,
                        TableOptions.defaults()
                                .layout(WriterOptions.defaults().sortBy("k").index("bloom:k")))
                .run();
        text("{'id':2,'k':100}\n{'id':3}\n{'id':4,'k':9.5}").upsert("id").run();
        assertThat(rows()).isEqualTo("{id:1,k:null} {id:2,k:100.0} {id:3,k:null} {id:4,k:9.5}");
    }
}
