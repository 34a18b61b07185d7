package io.staffa.hive;

import static io.staffa.hive.Warehouse.HIVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GeometryTableTest {
    private static final String ONE_TWO = "000000000000F03F0000000000000040";
    private static final String POINT = "0101000000" + ONE_TWO;
    private static final String LINE = "010200000002000000" + ONE_TWO + "00000000000008400000000000001040";

    @Test
    void seesGeometryAsWkb() throws IOException {
        Path folder = Files.createDirectory(HIVE.folder.resolve("shapes"));
        Batch batch = new Batch(Schema.parse("g GEOMETRY, id INT, stops ARRAY<GEOMETRY>, s STRUCT<g GEOMETRY, n INT>"));
        byte[] point = HexFormat.of().parseHex(POINT);
        byte[] line = HexFormat.of().parseHex(LINE);
        batch.appendRow(point, 1, List.of(point, line), Map.of("g", line, "n", 1));
        batch.appendRow(line, 2, List.of(), null);
        batch.appendRow(null, 3, null, Map.of("g", point, "n", 3));
        try (StaffaWriter writer = StaffaWriter.create(folder.resolve("f"), batch.schema(), WriterOptions.defaults())) {
            writer.write(batch);
            writer.commit();
        }
        String stored = " STORED AS STAFFA LOCATION '" + folder.toUri() + "'";
        HIVE.run("CREATE EXTERNAL TABLE shapes (g BINARY, id INT, stops ARRAY<BINARY>, s STRUCT<g: BINARY, n: INT>)"
                + stored);
        for (String mode : List.of("fetch", "tez")) {
            HIVE.use(mode);
            assertThat(HIVE.run("SELECT id, hex(g), hex(stops[1]), hex(s.g) FROM shapes"))
                    .containsExactly(
                            String.join("\t", "1", POINT, LINE, LINE),
                            String.join("\t", "2", LINE, "NULL", "NULL"),
                            String.join("\t", "3", "NULL", "NULL", POINT));
        }
        HIVE.use("fetch");
        assertThat(HIVE.run("SELECT id FROM shapes WHERE g IS NULL")).containsExactly("3");
        assertThat(HIVE.run("SELECT id FROM shapes WHERE g = unhex('" + LINE + "')"))
                .containsExactly("2");
        HIVE.run("CREATE EXTERNAL TABLE shapes_as_text (g STRING)" + stored);
        assertThatThrownBy(() -> HIVE.run("SELECT g FROM shapes_as_text")).hasStackTraceContaining("Declare it BINARY");
    }
}
