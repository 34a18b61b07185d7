package io.staffa.tools.fuzz;

import static io.staffa.testdata.Dataset.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.format.GeometryVector;
import io.staffa.format.IndexSpec;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.local.MemoryFile;
import io.staffa.format.internal.wire.FilterCodec;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.table.Table;
import io.staffa.table.TableOptions;
import io.staffa.testdata.Dataset;
import io.staffa.tools.internal.sql.SqlOptions;
import io.staffa.tools.internal.sql.SqlQuery;
import io.staffa.writer.WriterOptions;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.WKBWriter;

/** Filters, declarations and shapes. A filter that parses is also run. */
final class TextTargets {
    private static final Dataset DATA = Dataset.generate(
            "i INT, d DOUBLE, n DECIMAL(30, 2), s STRING, b BINARY, day DATE, t TIMESTAMP, g GEOMETRY, r STRUCT<x INT>",
            SeedFiles.SHAPES.size(),
            i -> row(
                    i,
                    i / 3.0,
                    BigDecimal.valueOf(i, 2),
                    List.of("", "cave", "a%b_c\\", "é😀a", "aaab").get(i % 5),
                    new byte[i],
                    LocalDate.of(2001, 3, 1 + i),
                    LocalDateTime.of(2001, 3, 1, i, 5),
                    Geometries.parse(SeedFiles.SHAPES.get(i)),
                    i == 2 ? null : row(i)));
    private static final Table TABLE = table();
    private static final List<String> CONDITIONS = List.of(
            "i = 3 OR NOT (d < -1.5e3 AND n BETWEEN 0.01 AND 99999999999999999999.5)",
            "s IN ('cave', 'it''s', NULL) AND s NOT LIKE 'a!%%' ESCAPE '!' AND b <> X'00'",
            "day >= DATE '2001-03-02' AND t < TIMESTAMP '2001-03-01 04:05:00.5' AND d <> CAST('NaN' AS DOUBLE)",
            "r.x IS NOT NULL AND \"i\" IS DISTINCT FROM +2 AND i <= r.x /* note */ -- note",
            "ST_Intersects(g, ST_GeomFromText('POLYGON ((0 0, 4 0, 4 4, 0 0))'))",
            "ST_Within(g, ST_MakeEnvelope(0, 0, 9, 9)) OR ST_DWithin(g, ST_Point(1, 2), 0.5)",
            "ST_DistanceSphere(g, ST_Point(4, 4)) < 300000");

    private TextTargets() {}

    static Target sql() {
        Stream<String> statements = Stream.of(
                "SELECT s, count(*) AS c, sum(n), avg(d) FROM 'f' GROUP BY ROLLUP (s) ORDER BY c DESC LIMIT 3;",
                "SELECT count(DISTINCT s), quantile_disc(i, 0.5), min(day) FROM 'f' AS f WHERE f.i > 1",
                "SELECT *, ST_AsText(g) FROM 'f' ORDER BY ST_DistanceSphere(g, ST_Point(1, 2)) LIMIT 2",
                "SELECT ST_GeoHash(g, 3), count(*) FROM 'f' GROUP BY 1");
        return ofText(Stream.concat(CONDITIONS.stream(), statements), text -> {
            if (text.startsWith("SELECT")) {
                try (Result rows = SqlQuery.parse(text).translate(TABLE).execute(Plan.AUTO, 1)) {
                    var unused = rows.toBatch();
                }
            } else {
                run(SqlOptions.filter(text, DATA.schema()));
            }
        });
    }

    /** The form in which a filter travels to a job's tasks. */
    static Target jobFilter() {
        List<byte[]> samples = CONDITIONS.stream()
                .map(text -> Base64.getDecoder().decode(FilterCodec.encode(SqlOptions.filter(text, DATA.schema()))))
                .toList();
        return new SampledTarget(
                samples, bytes -> run(FilterCodec.decode(Base64.getEncoder().encodeToString(bytes))));
    }

    /** The first character chooses the parser. What parses must print as text that parses to the same. */
    static Target declaration() {
        Stream<String> samples = Stream.of(
                "0a INT NOT NULL, \"b \"\"c\" DECIMAL(38, 2), d TIMESTAMPTZ(9), e GEOMETRY(\"EPSG:3857\")",
                "0a MAP<STRING, ARRAY<STRUCT<x TIME(3), y BINARY NOT NULL>>>",
                "1a, \"b c\" DESC, d.e ASC",
                "2treap:a,\"b c\"",
                "3zorder(a, b)",
                "4hash(a, \"b\")");
        return ofText(samples, input -> {
            String text = input.substring(Math.min(1, input.length()));
            switch (input.isEmpty() ? '0' : input.charAt(0)) {
                case '0' -> {
                    Schema schema = Schema.parse(text);
                    assertThat(Schema.parse(schema.toString())).isEqualTo(schema);
                }
                case '1' ->
                    SortColumn.parseList(text)
                            .forEach(key -> assertThat(SortColumn.parseList(key.toString()))
                                    .containsExactly(key));
                case '2' -> {
                    IndexSpec index = IndexSpec.parse(text);
                    assertThat(IndexSpec.parse(index.toString())).isEqualTo(index);
                }
                case '3' -> WriterOptions.defaults().sortBy(text);
                default -> TableOptions.defaults().partitionBy(text);
            }
        });
    }

    static Target like() {
        return ofText(Stream.of("%a_e%", "a\\%b\\_c\\\\", "é_%", "%%a%a%b", "ca%"), pattern -> {
            Filter filter = Filter.like("s", pattern);
            int matches = run(filter);
            // The oracle backtracks.
            if (pattern.length() <= 12) {
                assertThat(matches).isEqualTo(DATA.filter(filter).rowCount());
            }
        });
    }

    /** WKB starts with 0 or 1, and anything else is taken as WKT. */
    static Target shape() {
        List<byte[]> samples = SeedFiles.SHAPES.stream()
                .flatMap(text -> Stream.of(text.getBytes(UTF_8), new WKBWriter(3).write(Geometries.parse(text))))
                .toList();
        return new SampledTarget(samples, bytes -> {
            GeometryVector shapes = new GeometryVector(DataType.geometry("EPSG:3857"));
            boolean binary = bytes.length > 0 && (bytes[0] & ~1) == 0;
            shapes.append(binary ? bytes : Geometries.parse(new String(bytes, UTF_8)));
            Geometry shape = shapes.geometryAt(0);
            run(Filter.intersects("g", Geometries.parse(Geometries.toText(shape))));
            run(Filter.or(Filter.within("g", shape), Filter.contains("g", shape)));
            run(Filter.withinDistance("g", shape, 1));
        });
    }

    private static Target ofText(Stream<String> samples, Consumer<String> parser) {
        return new SampledTarget(
                samples.map(text -> text.getBytes(UTF_8)).toList(), bytes -> parser.accept(new String(bytes, UTF_8)));
    }

    private static int run(Filter filter) {
        return TABLE.scan().select("i").filter(filter).rows().size();
    }

    private static Table table() {
        MemoryFolder folder = new MemoryFolder(new TreeMap<>());
        folder.files().put("f/0", new MemoryFile("f/0", SeedFiles.write(DATA, WriterOptions.defaults())));
        return Table.open(folder, "f");
    }
}
