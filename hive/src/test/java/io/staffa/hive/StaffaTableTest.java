package io.staffa.hive;

import static io.staffa.hive.Warehouse.HIVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive over a table with a log: deleted rows, a file that no manifest names, and columns that an append changed. */
class StaffaTableTest {
    private static final String COLUMNS = "(id BIGINT, city STRING, note STRING)";
    private static final Path ROOT = HIVE.folder.resolve("logged");
    private static final List<String> ROWS = new ArrayList<>();

    @BeforeAll
    static void createTables() throws IOException {
        TableEditor editor = create(ROOT);
        try (StaffaWriter writer = editor.append(Schema.parse("id BIGINT, city STRING, note STRING"))) {
            writer.writeRow(5_000_000_000L, "c0", "late");
            writer.commit();
        }
        editor.delete(Filter.equal("city", "c1"));
        Files.copy(firstFile(ROOT), ROOT.resolve("data/abandoned-0.staffa"));
        for (int id = 0; id < 300; id++) {
            if (id % 3 != 1) {
                ROWS.add(id + "\tc" + id % 3 + "\tNULL");
            }
        }
        ROWS.add("5000000000\tc0\tlate");
        HIVE.use("fetch");
        declare("logged", ROOT);
        declare("logged_none", Files.createDirectory(HIVE.folder.resolve("logged-none")));
        Files.writeString(HIVE.folder.resolve("loose"), "rows");
        HIVE.run("CREATE EXTERNAL TABLE logged_parts " + COLUMNS + " PARTITIONED BY (p INT) STORED AS STAFFA");
        HIVE.run("ALTER TABLE logged_parts ADD PARTITION (p=1) LOCATION '" + ROOT.toUri() + "'");
        HIVE.run("INSERT INTO logged_parts PARTITION (p=2) VALUES (-1, 'plain', NULL)");
    }

    private static TableEditor create(Path root) {
        TableEditor editor = TableEditor.at(root);
        TableOptions options = TableOptions.defaults()
                .layout(WriterOptions.defaults().sortBy("id").blockletRows(32))
                .files(3);
        try (StaffaWriter writer = editor.create(Schema.parse("id INT, city STRING"), options)) {
            for (int id = 0; id < 300; id++) {
                writer.writeRow(id, "c" + id % 3);
            }
            writer.commit();
        }
        return editor;
    }

    private static void declare(String name, Path location) {
        HIVE.run("CREATE EXTERNAL TABLE " + name + " " + COLUMNS + " STORED AS STAFFA LOCATION '" + location.toUri()
                + "'");
    }

    private static Path firstFile(Path root) {
        try (Table table = Table.open(root)) {
            return Path.of(table.files().get(0).location());
        }
    }

    private static List<Path> contents() throws IOException {
        try (Stream<Path> paths = Files.walk(ROOT)) {
            return paths.sorted().toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fetch", "tez", "mr-rows"})
    void readsTheRowsThatAreLeft(String mode) {
        HIVE.use(mode);
        assertThat(HIVE.run("SELECT * FROM logged")).containsExactlyInAnyOrderElementsOf(ROWS);
        assertThat(HIVE.run("SELECT id, p FROM logged_parts WHERE id < 3 OR note = 'late'"))
                .containsExactly("-1\t2", "0\t1", "2\t1", "5000000000\t1");
    }

    @Test
    void servesTwoScansInOneJob() {
        HIVE.use("mr");
        assertThat(HIVE.run("SELECT id FROM logged WHERE id < 2 UNION ALL SELECT id FROM logged WHERE id > 298"))
                .containsExactly("0", "299", "5000000000");
        assertThat(HIVE.run("SELECT count(*) FROM logged WHERE id < 0")).containsExactly("0");
    }

    @Test
    void countsAfreshAndMissesNoFile() throws IOException {
        Path root = HIVE.folder.resolve("counted");
        TableEditor editor = create(root);
        HIVE.use("tez");
        HIVE.set("hive.compute.query.using.stats", "true");
        HIVE.run("CREATE TABLE counted " + COLUMNS + " STORED AS STAFFA LOCATION '" + root.toUri() + "'");
        HIVE.run("ANALYZE TABLE counted COMPUTE STATISTICS");
        editor.delete(Filter.greaterOrEqual("id", 290));
        assertThat(HIVE.run("SELECT count(*) FROM counted")).containsExactly("290");

        Path lost = firstFile(root);
        Files.delete(lost);
        HIVE.use("fetch");
        assertThat(HIVE.run("SELECT id FROM counted WHERE id > 288")).containsExactly("289");
        assertThatThrownBy(() -> HIVE.run("SELECT id FROM counted"))
                .hasStackTraceContaining(lost.getFileName().toString());
    }

    @Test
    void refusesAPartOfATable() {
        HIVE.use("fetch");
        declare("logged_data", ROOT.resolve("data"));
        assertThatThrownBy(() -> HIVE.run("SELECT * FROM logged_data"))
                .hasStackTraceContaining("only a part of the table");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO logged VALUES (1, 'a', 'b')",
                "INSERT OVERWRITE TABLE logged VALUES (1, 'a', 'b')",
                "INSERT OVERWRITE TABLE logged SELECT * FROM logged_none",
                "INSERT OVERWRITE TABLE logged SELECT * FROM logged WHERE false",
                "INSERT OVERWRITE TABLE logged_parts PARTITION (p=1) SELECT * FROM logged_none",
                "INSERT OVERWRITE TABLE logged_parts PARTITION (p) VALUES (1, 'a', 'b', 1)",
                "INSERT OVERWRITE DIRECTORY '@' SELECT * FROM logged",
                "CREATE EXTERNAL TABLE logged_copy STORED AS STAFFA LOCATION '@/more' AS SELECT 1 AS id",
                "CREATE EXTERNAL TABLE logged_copy STORED AS STAFFA LOCATION '@' AS SELECT 1 AS id",
                "INSERT OVERWRITE DIRECTORY '@/a/b' SELECT * FROM logged",
                "LOAD DATA LOCAL INPATH '@/../loose' OVERWRITE INTO TABLE logged",
                "LOAD DATA INPATH '@/data' INTO TABLE logged_none"
            })
    void refusesToChangeATable(String statement) throws IOException {
        for (String engine : List.of("tez", "mr")) {
            HIVE.use(engine);
            // As in a session's first statement.
            HIVE.set("hive.exec.pre.hooks", "");
            assertRefused(statement, statement.contains("'@' AS") ? "non-empty directory" : "is a Staffa table");
        }
    }

    @Test
    void refusesToTruncate() throws IOException {
        HIVE.use("fetch");
        HIVE.set("hive.exec.pre.hooks", "");
        assertRefused("TRUNCATE TABLE logged", "Cannot truncate non-managed table");
        HIVE.run("SELECT * FROM logged_none");
        for (String target : List.of("logged", "logged_parts", "logged_parts PARTITION (p=1)")) {
            assertRefused("TRUNCATE TABLE " + target + " FORCE", "is a Staffa table");
        }
    }

    private static void assertRefused(String statement, String message) throws IOException {
        List<Path> before = contents();
        assertThatThrownBy(() -> HIVE.run(statement.replace("@", "file:" + ROOT)))
                .hasStackTraceContaining(message);
        assertThat(contents()).isEqualTo(before);
        try (Table table = Table.open(ROOT)) {
            table.verify(rows -> {});
            assertThat(table.rowCount()).isEqualTo(ROWS.size());
        }
    }
}
