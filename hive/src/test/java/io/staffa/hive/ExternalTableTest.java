package io.staffa.hive;

import static io.staffa.hive.Warehouse.HIVE;
import static io.staffa.hive.Warehouse.assertSameAsOrc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files with the names and types that importing a CSV file gives, beside an ORC table loaded from the same text. */
class ExternalTableTest {
    private static final String COLUMNS =
            "(price DECIMAL(9,2), id INT, ratio FLOAT, `city name` CHAR(8), day DATE, opens STRING, total DOUBLE, weight STRING, absent INT)";

    private static Path folder;

    @BeforeAll
    static void createTables() throws IOException {
        folder = Files.createDirectory(HIVE.folder.resolve("imported"));
        List<String> lines = new ArrayList<>();
        Schema schema = Schema.parse(
                "Id BIGINT, \"City Name\" STRING, Price DOUBLE, Ratio DOUBLE, Day DATE, Opens TIME, Total DECIMAL(18,3), Weight DOUBLE, \"Town, State\" STRING");
        WriterOptions options =
                WriterOptions.defaults().blockletRows(1024).sortBy("Day").columnGroup("Id, \"City Name\", Price");
        try (StaffaWriter writer = StaffaWriter.create(folder.resolve("a.staffa"), schema, options)) {
            for (long id = 0; id < 2500; id++) {
                String city = id % 3 == 0 ? "Zürich " : "Oslo";
                String price = id + ".10";
                String ratio = "0." + id % 10;
                LocalDate day = LocalDate.of(2020, 1, 1).plusDays(id % 50);
                BigDecimal total = BigDecimal.valueOf(id, 3);
                writer.writeRow(
                        id,
                        city,
                        Double.valueOf(price),
                        Double.valueOf(ratio),
                        day,
                        LocalTime.of(9, 30),
                        total,
                        id + 0.5,
                        "town" + id);
                lines.add(String.join("|", price, "" + id, ratio, city, "" + day, "09:30:00", "" + total, id + ".5"));
            }
            writer.commit();
        }
        Path text = Files.createDirectory(HIVE.folder.resolve("imported-text"));
        Files.write(text.resolve("rows"), lines);
        HIVE.use("mr");
        HIVE.run("CREATE EXTERNAL TABLE imported " + COLUMNS
                + " ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' LOCATION '" + text.toUri() + "'");
        HIVE.run("CREATE TABLE o_imported STORED AS ORC AS SELECT * FROM imported");
        createExternal("st_imported " + COLUMNS);
    }

    private static void createExternal(String table) {
        HIVE.run("CREATE EXTERNAL TABLE " + table + " STORED AS STAFFA LOCATION '" + folder.toUri() + "'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fetch", "mr"})
    void convertsToTheDeclaredTypes(String mode) {
        HIVE.use(mode);
        assertSameAsOrc(
                "SELECT * FROM #_imported WHERE `city name` = 'Zürich' AND price > 10.1 OR id < 5 AND day > DATE '2020-01-02'");
    }

    @Test
    void namesADamagedFile() throws IOException {
        HIVE.use("fetch");
        byte[] bytes = Files.readAllBytes(folder.resolve("a.staffa"));
        bytes[100] ^= 1;
        Path damaged = Files.createDirectory(HIVE.folder.resolve("damaged"));
        Files.write(damaged.resolve("b.staffa"), bytes);
        HIVE.run("CREATE EXTERNAL TABLE damaged " + COLUMNS + " STORED AS STAFFA LOCATION '" + damaged.toUri() + "'");
        assertThatThrownBy(() -> HIVE.run("SELECT * FROM damaged"))
                .hasStackTraceContaining("b.staffa")
                .hasStackTraceContaining("checksum");
    }

    @Test
    void findsANameThatHoldsAComma() {
        HIVE.use("fetch");
        createExternal("commas (`town, state` STRING, id INT)");
        assertThat(HIVE.run("SELECT * FROM commas WHERE id = 4")).containsExactly("town4\t4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tez", "mr"})
    void keepsTwoTablesOverOneFolderApart(String mode) {
        HIVE.use(mode);
        createExternal(mode + "_one (price DOUBLE, weight DOUBLE, id INT)");
        createExternal(mode + "_two (weight DOUBLE, price DOUBLE, id INT)");
        assertThat(HIVE.run("SELECT price FROM #_one WHERE id = 1 UNION ALL SELECT weight FROM #_two WHERE id = 2"
                        .replace("#", mode)))
                .containsExactly("1.1", "2.5");
    }
}
