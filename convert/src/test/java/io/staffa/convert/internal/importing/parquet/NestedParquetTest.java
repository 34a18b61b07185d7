package io.staffa.convert.internal.importing.parquet;

import static io.staffa.convert.internal.exporting.parquet.DuckDbOracle.imported;
import static io.staffa.convert.internal.exporting.parquet.DuckDbOracle.spell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.convert.Importer;
import io.staffa.convert.internal.exporting.parquet.DuckDbOracle;
import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.format.DataType;
import io.staffa.format.Limits;
import io.staffa.format.Schema;
import io.staffa.table.Table;
import io.staffa.table.TableOptions;
import io.staffa.testdata.Dataset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nested columns, and files whose columns differ, as DuckDB and parquet-java write them. */
class NestedParquetTest {
    private static DuckDbOracle duckDb;

    @TempDir
    Path folder;

    @BeforeAll
    static void connect() throws SQLException {
        duckDb = new DuckDbOracle();
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duckDb.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v2"})
    void manyRowGroupsAgreeWithDuckDb(String version) throws SQLException, IOException {
        Path file = write("""
                SELECT if(i % 7 = 0, NULL, [if(j = 1, NULL, [nullif(k, 1) FOR k IN range((i + j) % 4)]) FOR j IN range(i % 5)]) AS lists,
                    if(i % 3 = 0, NULL, {a: nullif(i % 4, 1), b: if(i % 5 = 0, NULL, {c: 'w' || nullif(i % 9, 2)})}) AS struct,
                    if(i % 11 = 0, NULL, map_from_entries([('k' || j, if(j = i % 2, NULL, {d: range(j), e: i / 7})) FOR j IN range(i % 4)])) AS map
                FROM range(12000) t(i)""", ", ROW_GROUP_SIZE 10000, PARQUET_VERSION " + version);
        Dataset data = imported(file);
        assertThat(data.schema()).isEqualTo(Schema.parse("""
                lists ARRAY<ARRAY<BIGINT>>, struct STRUCT<a BIGINT, b STRUCT<c STRING>>,
                map MAP<STRING, STRUCT<d ARRAY<BIGINT>, e DOUBLE>>"""));
        assertThat(spell(data)).hasSize(12_000).isEqualTo(duckDb.spell(data.schema(), "'" + file + "'"));
    }

    /** The first row has two of all that repeats, and the second has nothing that may be left out. */
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        repeated int32 x; => ARRAY<INT> NOT NULL => [1, 2], []
        repeated group x { optional int32 a; } => ARRAY<STRUCT<a INT>> NOT NULL => [{a=1}, {a=2}], []
        required group x { repeated int32 a; } => STRUCT<a ARRAY<INT> NOT NULL> NOT NULL => {a=[1, 2]}, {a=[]}
        optional group x (LIST) { repeated int32 e; } => ARRAY<INT> => [1, 2], null
        required group x (LIST) { repeated group bag { required int32 array; } } => ARRAY<INT> NOT NULL => [1, 2], []
        optional group x (LIST) { repeated group e { optional int32 a; optional int32 b; } } => ARRAY<STRUCT<a INT, b INT>> => [{a=1, b=2}, {a=3, b=4}], null
        optional group x (LIST) { repeated group array { optional int32 a; } } => ARRAY<STRUCT<a INT>> => [{a=1}, {a=2}], null
        optional group x (LIST) { repeated group x_tuple { optional int32 a; } } => ARRAY<STRUCT<a INT>> => [{a=1}, {a=2}], null
        optional group x (LIST) { repeated group y_tuple { optional int32 a; } } => ARRAY<INT> => [1, 2], null
        optional group x (LIST) { repeated group array (LIST) { repeated int32 array; } } => ARRAY<ARRAY<INT>> => [[1, 2], [3, 4]], null
        optional group x (LIST) { repeated group e { repeated int32 a; } } => ARRAY<STRUCT<a ARRAY<INT> NOT NULL>> => [{a=[1, 2]}, {a=[3, 4]}], null
        optional group x (MAP) { repeated group map (MAP_KEY_VALUE) { optional int32 k; required int32 v; } } => MAP<INT, INT> => {1=2, 3=4}, null
        required group x (MAP_KEY_VALUE) { repeated group map { required int32 key; optional int32 value; } } => MAP<INT, INT> NOT NULL => {1=2, 3=4}, {}
        optional group x (MAP) { repeated group key_value { required int32 key; } } => ARRAY<INT> => [1, 2], null
        """)
    void olderLayoutsAreUnderstood(String column, String type, String values) throws IOException {
        Dataset data = imported(writeGroups(column, row -> fill(row, new AtomicInteger()), row -> {
            if (row.getType().getType(0).isRepetition(Type.Repetition.REQUIRED)) {
                row.addGroup(0);
            }
        }));
        assertThat(data.schema()).isEqualTo(Schema.parse("x " + type));
        assertThat(data.column("x")).hasToString("[" + values + "]");
    }

    @Test
    void aMapWithARepeatedOrNullKeyIsKeptOnlyAsAnArray() throws IOException {
        String column =
                "required group x (MAP) { repeated group key_value { optional int32 key; optional int32 value; } }";
        Path repeated = writeGroups(column, row -> {
            Group map = row.addGroup(0);
            map.addGroup(0).append("key", 1).append("value", 2);
            map.addGroup(0).append("key", 1);
        });
        assertThatThrownBy(() -> imported(repeated)).hasMessageContainingAll("row 1", "twice", "ARRAY<STRUCT<");
        Path missing = writeGroups(column, row -> row.addGroup(0).addGroup(0).append("value", 3));
        assertThatThrownBy(() -> imported(missing)).hasMessageContainingAll("row 1", "NOT NULL");
        assertThat(imported(declared("x ARRAY<STRUCT<key INT, value INT>>"), repeated, missing)
                        .column("x"))
                .hasToString("[[{key=1, value=2}, {key=1, value=null}], [{key=null, value=3}]]");
    }

    @Test
    void nestingPastTheLimitIsRefused() throws IOException {
        int depth = Limits.MAX_NESTING + 1;
        Path file =
                writeGroups("optional group x {".repeat(depth) + "optional int32 y;" + "}".repeat(depth), row -> {});
        assertThatThrownBy(() -> imported(file)).hasMessageContainingAll(file.toString(), "100 deep");
    }

    @Test
    void geometryKeepsItsType() throws SQLException, IOException {
        Dataset data = imported(write("SELECT 'POINT(1 2)'::GEOMETRY AS x", ", GEOPARQUET_VERSION 'V2'"));
        assertThat(data.schema().field(0).type()).isEqualTo(DataType.GEOMETRY);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        1::TINYINT => 300 => INT => 1, 300
        1 => 0.25::DECIMAL(3,2) => DECIMAL(12,2) => 1.00, 0.25
        0.1::FLOAT => 0.1::DOUBLE => DOUBLE => 0.10000000149011612, 0.1
        3::BIGINT => 0.5::DOUBLE => DOUBLE => 3.0, 0.5
        TIMESTAMP_MS '2020-01-01' => TIMESTAMP_NS '2020-01-02' => TIMESTAMP(9) => 2020-01-01T00:00, 2020-01-02T00:00
        [1] => [5000000000] => ARRAY<BIGINT> => [1], [5000000000]
        MAP {1: [2]} => MAP {3::BIGINT: [0.5]} => MAP<BIGINT, ARRAY<DECIMAL(11,1)>> => {1=[2.0]}, {3=[0.5]}
        [{a: 1, b: 'x'}] => [{c: [true], A: 2::BIGINT}] => ARRAY<STRUCT<a BIGINT, b STRING, c ARRAY<BOOLEAN>>> => [{a=1, b=x, c=null}], [{a=2, b=null, c=[true]}]
        """)
    void aColumnMayGrowBetweenFiles(String first, String second, String type, String values)
            throws SQLException, IOException {
        Dataset data = imported(column(first), column(second));
        assertThat(data.schema().field(0).type()).isEqualTo(DataType.parse(type));
        assertThat(data.column("x")).hasToString("[" + values + "]");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        9007199254740993 => 0.5::DOUBLE => does not fit DOUBLE
        TIMESTAMP '1500-01-01' => TIMESTAMP_NS '2020-01-01' => does not fit TIMESTAMP(9)
        TIMESTAMP '2020-01-01' => TIMESTAMPTZ '2020-01-01 00:00:00Z' => Importer.schema
        {a: 1} => {a: 'x'} => `"x.a" is INT`
        [1] => 1 => is ARRAY<INT>
        """)
    void filesThatWouldLoseAValueAreRefused(String first, String second, String message)
            throws SQLException, IOException {
        Path[] files = {column(first), column(second)};
        assertThatThrownBy(() -> imported(files)).hasMessageContainingAll(files[0].toString(), message);
    }

    @Test
    void aColumnThatIsMissingOrOfTheNullTypeIsNull() throws IOException, SQLException {
        Path old = writeGroups("required int32 id; optional int32 x (UNKNOWN);", row -> row.add("id", 1));
        Dataset data = imported(old, write("SELECT 'a' AS added, [2] AS x", ""));
        assertThat(data.schema()).isEqualTo(Schema.parse("id INT, x ARRAY<INT>, added STRING"));
        assertThat(data.rows()).hasToString("[[1, null, null], [null, [2], a]]");
    }

    @Test
    void theNullTypeLeavesATablesTypeOpenAndFitsAny() throws IOException {
        Path nulls = writeGroups(
                "optional int32 x (UNKNOWN); optional group s { optional int32 y (UNKNOWN); }",
                row -> row.addGroup("s"));
        Path table = folder.resolve("t");
        Path json = Files.writeString(folder.resolve("in.json"), "{\"x\":1.5,\"s\":{\"y\":[2]}}");
        for (Path input : List.of(nulls, json, nulls)) {
            new Importer()
                    .from(input)
                    .append()
                    .toTable(table, TableOptions.defaults())
                    .run();
        }
        try (Table rows = Table.open(table)) {
            assertThat(rows.scan().select("x", "s").rows())
                    .hasToString("[{x=null, s={y=null}}, {x=1.5, s={y=[2]}}, {x=null, s={y=null}}]");
        }
    }

    @Test
    void aDeclaredTypeConvertsFieldsButDropsNone() throws SQLException, IOException {
        Path file = column("{a: ['2020-01-02'], b: 1}");
        assertThat(imported(declared("x STRUCT<b DOUBLE, a ARRAY<DATE>, c INT>"), file)
                        .column("x"))
                .hasToString("[{b=1.0, a=[2020-01-02], c=null}]");
        assertThatThrownBy(() -> imported(declared("x STRUCT<b INT>"), file))
                .hasMessageContainingAll("\"x\"", "does not fit STRUCT<b INT>");
    }

    private static DeclaredColumns declared(String schema) {
        return new DeclaredColumns(Schema.parse(schema));
    }

    private static void fill(Group group, AtomicInteger numbers) {
        for (Type field : group.getType().getFields()) {
            for (int left = field.isRepetition(Type.Repetition.REPEATED) ? 2 : 1; left > 0; left--) {
                if (field.isPrimitive()) {
                    group.add(field.getName(), numbers.incrementAndGet());
                } else {
                    fill(group.addGroup(field.getName()), numbers);
                }
            }
        }
    }

    @SafeVarargs
    private Path writeGroups(String columns, Consumer<Group>... rows) throws IOException {
        Path file = newFile();
        MessageType type = MessageTypeParser.parseMessageType("message m { " + columns + " }");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(type)
                .build()) {
            for (Consumer<Group> values : rows) {
                Group row = new SimpleGroup(type);
                values.accept(row);
                writer.write(row);
            }
        }
        return file;
    }

    private Path column(String value) throws SQLException, IOException {
        return write("SELECT " + value + " AS x", "");
    }

    private Path write(String query, String options) throws SQLException, IOException {
        Path file = newFile();
        duckDb.run("COPY (" + query + ") TO '" + file + "' (FORMAT parquet" + options + ")");
        return file;
    }

    private Path newFile() throws IOException {
        return Files.createTempDirectory(folder, "input").resolve("in.parquet");
    }
}
