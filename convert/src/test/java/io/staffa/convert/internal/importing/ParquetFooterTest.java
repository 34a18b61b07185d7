package io.staffa.convert.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.DataType;
import io.staffa.format.Geometries;
import io.staffa.format.GeometryVector;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a footer says about how to read the values. The stored times are those that Spark 4.1 and Hive 4.1 write. */
class ParquetFooterTest {
    private static final String SPARK_TYPES = "org.apache.spark.sql.parquet.row.metadata";
    private static final String SECONDS = "schema=x DECIMAL(28,9)";
    private static final Map<String, String> KEYS = Map.of(
            "spark", "org.apache.spark.version",
            "legacy", "org.apache.spark.legacyDateTime",
            "legacy96", "org.apache.spark.legacyINT96",
            "sparkZone", "org.apache.spark.timeZone",
            "types", SPARK_TYPES,
            "proleptic", "writer.date.proleptic",
            "oldZones", "writer.zone.conversion.legacy",
            "zone", "writer.time.zone");

    @TempDir
    Path folder;

    private int files;

    @ParameterizedTest
    @CsvSource(textBlock = """
        m, spark=4.1.4 legacy=, 0001-01-01
        m, spark=4.1.4 legacy96=, 0000-12-30
        m, spark=2.4.8, 0001-01-01
        m, types={}, 0001-01-01
        hive_schema, proleptic=false zone=UTC, 0001-01-01
        hive_schema, proleptic=true zone=UTC, 0000-12-30
        hive_schema, zone=UTC, 0000-12-30
        hive_schema, '', 0001-01-01
        m, '', 0000-12-30
        """)
    void aDateIsInItsWritersCalendar(String name, String footer, String expected) throws IOException {
        MessageType type = MessageTypeParser.parseMessageType(
                "message " + name + " { required int32 x (DATE); repeated int32 inner (DATE); }");
        Path file = write(type, keys(footer), row -> row.append("x", -719_164).append("inner", -719_164));
        LocalDate date = LocalDate.parse(expected);
        assertThat(Imported.of(file).rows()).containsExactly(List.of(date, List.of(date)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        MICROS,true  | legacy=   | -30604575476877000 | 1000-03-01T08:55:01.123Z
        MILLIS,true  | legacy=   | -3773707200000     | 1850-06-01T19:52:58Z
        MICROS,true  | legacy=   | 1719817200500000   | 2024-07-01T07:00:00.500Z
        MILLIS,true  | legacy96= | -3773707200000     | 1850-06-01T20:00:00Z
        MILLIS,false | legacy=   | -3773707200000     | 1850-06-01T20:00
        """)
    void sparksLegacyInstantsAreRebasedInItsZone(String unit, String mode, long stored, String expected)
            throws IOException {
        Path file = write(
                "required int64 x (TIMESTAMP(" + unit + "))",
                keys("spark=4.1.4 sparkZone=America/Los_Angeles " + mode),
                row -> row.add("x", stored));
        assertThat(Imported.of(file).column(0).get(0)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        spark=4.1.4, 2460493, 25200123456000, TIMESTAMPTZ: 2024-07-01T07:00:00.123456Z
        spark=4.1.4 legacy=, 1721424, 0, TIMESTAMPTZ: 0000-12-30T00:00:00Z
        spark=4.1.4 legacy96=, 1721424, 0, TIMESTAMPTZ: 0001-01-01T00:00:00Z
        spark=3.0.3, 1721424, 0, TIMESTAMPTZ: 0001-01-01T00:00:00Z
        spark=4.1.4 legacy96= sparkZone=America/Los_Angeles, 2396910, 72000000000000, TIMESTAMPTZ: 1850-06-01T19:52:58Z
        zone=America/Los_Angeles, 2460493, 25200123456789, TIMESTAMP(9): 2024-07-01T00:00:00.123456789
        """)
    void int96IsAnInstantFromSparkAndElseAClockTime(String footer, int day, long nanos, String expected)
            throws IOException {
        Path file = write("required int96 x", keys(footer), row -> row.add("x", new NanoTime(day, nanos)));
        assertThat(Imported.of(file).firstColumn()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        false, 2086369, 13978000000000, TIMESTAMP: 1000-03-01T20:00
        false, 2396910, 71578000000000, TIMESTAMP: 1850-06-01T12:00
        true, 2086369, 14400000000000, TIMESTAMP: 1000-03-01T20:00
        true, 2396910, 72000000000000, TIMESTAMP: 1850-06-01T12:00
        false, 2460493, 25200000000000, TIMESTAMPTZ: 2024-07-01T07:00:00Z
        """)
    void hivesInt96IsInItsZoneAndCalendar(boolean oldZones, int day, long nanos, String expected) throws IOException {
        Path file = write(
                "required int96 x",
                keys("proleptic=true zone=America/Los_Angeles oldZones=" + oldZones),
                row -> row.add("x", new NanoTime(day, nanos)));
        assertThat(Imported.of(file, "schema=x " + expected.substring(0, expected.indexOf(':')))
                        .firstColumn())
                .isEqualTo(expected);
    }

    @Test
    void anUnknownZoneIsRefused() throws IOException {
        Path file = write("optional int96 x", keys("zone=Mars/Olympus"), row -> {});
        assertThatThrownBy(() -> Imported.of(file)).hasMessageContainingAll("\"x\"", "Mars/Olympus");
    }

    @Test
    void durationsAreRefusedUntilDeclaredAndThenAgreeInSeconds() throws IOException {
        Consumer<Group> value = row -> row.add("x", 1500L);
        Map<String, String> pandas = json("pandas", "{'columns':[{'name':'x','numpy_type':'timedelta64[ns]'}]}");
        List<Path> all = List.of(
                write("required int64 x", arrow(field("x", new ArrowType.Duration(TimeUnit.SECOND))), value),
                write("required int64 x", arrow(field("x", new ArrowType.Duration(TimeUnit.MILLISECOND))), value),
                write("required int64 x", spark("'interval day to second'"), value),
                write("required int64 x", pandas, value),
                write("required int64 x (TIME(MICROS,true))", pandas, value));
        for (Path file : all) {
            assertThatThrownBy(() -> Imported.of(file)).hasMessageContainingAll("\"x\"", "durations", "DECIMAL(28,9)");
            assertThatThrownBy(() -> Imported.of(file, "schema=x BIGINT")).hasMessageContaining("durations");
        }
        assertThat(Imported.of(all, SECONDS).firstColumn())
                .isEqualTo("DECIMAL(28,9): 1500.000000000|1.500000000|0.001500000|0.000001500|0.001500000");
    }

    @Test
    void aDurationThatWasCastIsANumber() throws IOException {
        Map<String, String> footer = new HashMap<>(arrow(field("x", new ArrowType.Int(64, true))));
        footer.putAll(json("pandas", "{'columns':[{'name':'x','numpy_type':'timedelta64[ns]'}]}"));
        assertThat(Imported.of(write("required int64 x", footer, row -> row.add("x", 5L)))
                        .firstColumn())
                .isEqualTo("BIGINT: 5");
        Path text = write("required binary x (STRING)", spark("'interval day'"), row -> row.add("x", "P1D"));
        assertThat(Imported.of(text).firstColumn()).isEqualTo("STRING: P1D");
    }

    @Test
    void nestedDurationsAreFound() throws IOException {
        String column = "optional group x (MAP) { repeated group key_value { required int32 key; optional group value"
                + " (LIST) { repeated group list { optional group element { optional int64 d; } } } } } optional int32 n";
        Field list = field(
                "v",
                new ArrowType.List(),
                field("item", new ArrowType.Struct(), field("d", new ArrowType.Duration(TimeUnit.SECOND))));
        Field entries = field("e", new ArrowType.Struct(), field("k", new ArrowType.Int(32, true)), list);
        for (Map<String, String> footer : List.of(
                arrow(field("x", new ArrowType.Map(false), entries)),
                spark("{'type':'map','keyType':'integer','valueType':{'type':'array','elementType':"
                        + "{'type':'struct','fields':[{'name':'d','type':'interval hour'}]}}}"))) {
            Path file = write(column, footer, row -> {});
            assertThatThrownBy(() -> Imported.of(file)).hasMessageContainingAll("\"x\"", "durations");
            assertThat(Imported.of(file, "schema=x MAP<INT, ARRAY<STRUCT<d DECIMAL(20,6)>>>")
                            .rows())
                    .hasSize(1);
        }
    }

    @Test
    void intervalsPeriodsAndVariantsAreRefusedUntilDeclared() throws IOException {
        Path months = write("required int32 x", spark("'interval year to month'"), row -> row.add("x", 14));
        refusedUntil(months, "year-month", "INT", "14");
        Path interval = write(
                "required fixed_len_byte_array(12) x (INTERVAL)",
                Map.of(),
                row -> row.add("x", bytes("0100000002000000ac0d0000")));
        refusedUntil(interval, "intervals", "STRING", "P1M2DT3.5S");
        FieldType period =
                new FieldType(true, new ArrowType.Int(64, true), null, Map.of("ARROW:extension:name", "pandas.period"));
        Path periods = write("required int64 x", arrow(new Field("x", period, null)), row -> row.add("x", 600L));
        refusedUntil(periods, "periods", "BIGINT", "600");

        String parts = " { required binary metadata; required binary value; } optional int32 n";
        Consumer<Group> variant =
                row -> row.addGroup("x").append("metadata", "m").append("value", "v");
        String struct = "STRUCT<metadata STRING, value STRING>";
        refusedUntil(
                write("required group x" + parts, spark("'variant'"), variant),
                "VARIANT",
                struct,
                "{metadata=m, value=v}");
        MessageType annotated = Types.buildMessage()
                .requiredGroup()
                .as(LogicalTypeAnnotation.variantType((byte) 1))
                .required(PrimitiveTypeName.BINARY)
                .named("metadata")
                .required(PrimitiveTypeName.BINARY)
                .named("value")
                .named("x")
                .named("m");
        refusedUntil(write(annotated, Map.of(), variant), "VARIANT", struct, "{metadata=m, value=v}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        'year' | 30 | 5  | -10 | [x, year]: [[0, 30], [1, 20], [2, 10]]
        'X'    | 7  | 10 | 1   | [x, __index_level_0__]: [[0, 7], [1, 8], [2, 9]]
        null   | 0  | 3  | 1   | [x]: [[0], [1], [2]]
        'year' | 0  | 9  | 1   | [x]: [[0], [1], [2]]
        """)
    void aNamedRangeIndexOfTheseRowsIsAColumn(String name, int start, int stop, int step, String expected)
            throws IOException {
        Path file = folder.resolve("in");
        MessageType type = MessageTypeParser.parseMessageType("message m { required int32 x; }");
        String index = "{'index_columns':[{'kind':'range','name':" + name + ",'start':" + start + ",'stop':" + stop
                + ",'step':" + step + "}]}";
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(type)
                .withExtraMetaData(json("pandas", index))
                .withRowGroupRowCountLimit(2)
                .build()) {
            for (int row = 0; row < 3; row++) {
                writer.write(new SimpleGroup(type).append("x", row));
            }
        }
        Imported imported = Imported.of(file);
        assertThat(imported.schema().names() + ": " + imported.rows()).isEqualTo(expected);
    }

    @Test
    void geographyWithEdgesIsRefusedUntilDeclared() throws IOException {
        MessageType typed = Types.buildMessage()
                .required(PrimitiveTypeName.BINARY)
                .as(LogicalTypeAnnotation.geographyType())
                .named("x")
                .named("m");
        Consumer<Group> line = row -> row.add("x", wkb("LINESTRING (0 60, 90 60)"));
        Map<String, String> spherical = json("geo", "{'columns':{'x':{'encoding':'WKB','edges':'spherical'}}}");
        for (Path file : List.of(write(typed, Map.of(), line), write("required binary x", spherical, line))) {
            refusedUntil(file, "geography", "GEOMETRY", "LINESTRING (0 60, 90 60)");
        }
        Path points = write(typed, Map.of(), row -> row.add("x", wkb("MULTIPOINT (1 2, 3 4)")));
        assertThat(Imported.of(points).firstColumn()).isEqualTo("GEOMETRY: MULTIPOINT ((1 2), (3 4))");
    }

    private static void refusedUntil(Path file, String what, String type, String value) {
        assertThatThrownBy(() -> Imported.of(file)).hasMessageContainingAll("\"x\"", what, "Importer.schema");
        assertThat(Imported.of(file, "schema=x " + type).firstColumn()).isEqualTo(type + ": " + value);
    }

    private static Binary bytes(String hex) {
        return Binary.fromConstantByteArray(HexFormat.of().parseHex(hex));
    }

    private static Binary wkb(String text) {
        GeometryVector shapes = new GeometryVector(DataType.GEOMETRY);
        shapes.append(Geometries.parse(text));
        return Binary.fromConstantByteArray(shapes.wkbAt(0));
    }

    private static Map<String, String> keys(String pairs) {
        return Stream.of(pairs.split(" ", -1))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", -1))
                .collect(Collectors.toMap(pair -> KEYS.get(pair[0]), pair -> pair[1]));
    }

    private static Map<String, String> json(String key, String text) {
        return Map.of(key, text.replace('\'', '"'));
    }

    private static Map<String, String> spark(String type) {
        return json(SPARK_TYPES, "{'type':'struct','fields':[{'name':'x','type':" + type + "}]}");
    }

    private static Field field(String name, ArrowType type, Field... children) {
        return new Field(name, FieldType.nullable(type), List.of(children));
    }

    private static Map<String, String> arrow(Field column) {
        return Map.of(
                "ARROW:schema", Base64.getEncoder().encodeToString(new Schema(List.of(column)).serializeAsMessage()));
    }

    private Path write(String columns, Map<String, String> footer, Consumer<Group> values) throws IOException {
        return write(MessageTypeParser.parseMessageType("message m { " + columns + "; }"), footer, values);
    }

    private Path write(MessageType type, Map<String, String> footer, Consumer<Group> values) throws IOException {
        Path file = folder.resolve(files++ + ".parquet");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(type)
                .withExtraMetaData(footer)
                .build()) {
            Group row = new SimpleGroup(type);
            values.accept(row);
            writer.write(row);
        }
        return file;
    }
}
