package io.staffa.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Geometries;
import io.staffa.format.Schema;
import io.staffa.service.internal.tables.PrimaryKey;
import io.staffa.table.Alteration;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Rows as hashes, and the versions that they come from. */
@Timeout(60)
class RowsTest {
    private static final String PAIR = "id INT, n INT";

    @TempDir
    Path folder;

    @Test
    void aRowIsAHashOfItsValuesThatAreNotNull() throws IOException {
        Serving.create(
                folder,
                "id BIGINT, price DECIMAL(5,2), day DATE, tags ARRAY<STRING>, note STRING, p GEOMETRY",
                WriterOptions.defaults(),
                List.<Object[]>of(new Object[] {
                    -7L,
                    new BigDecimal("1.50"),
                    LocalDate.of(2024, 2, 29),
                    List.of("a\r\n", "ü"),
                    null,
                    Geometries.point(1.5, -2)
                }));
        try (Serving node = new Serving(folder);
                PlainClient client = node.connect()) {
            assertThat(client.ask("HGETALL t:-7"))
                    .isEqualTo(List.of(
                            "id",
                            "-7",
                            "price",
                            "1.50",
                            "day",
                            "2024-02-29",
                            "tags",
                            "[\"a\\r\\n\",\"ü\"]",
                            "p",
                            "POINT (1.5 -2)"));
            assertThat(client.ask("HMGET {t}:-7 DAY note nothing id day"))
                    .isEqualTo(Arrays.asList("2024-02-29", null, null, "-7", "2024-02-29"));
            assertThat(client.ask("EXISTS t t:-7 t:-07 t:x t: other other:-7 ../t"))
                    .isEqualTo(2L);
            assertThat(client.ask("HGETALL t:8")).isEqualTo(List.of());
            assertThat(client.ask("HGET t id")).asString().startsWith("-WRONGTYPE");
            assertThat(client.ask("HSET t:-7 a b")).asString().contains("read-only");
        }
    }

    @Test
    void aKeyOfSeveralColumnsIsOneMemberAndFollowsARename() throws IOException {
        Serving.create(
                folder,
                "p GEOMETRY, a STRING, b STRING",
                PrimaryKey.recordedIn(WriterOptions.defaults(), List.of("b", "a")),
                List.of(
                        new Object[] {Geometries.point(0, 0), "z", "x:y"},
                        new Object[] {Geometries.point(0, 0), "y:z\\", "x"}));
        TableEditor.at(folder).alter(new Alteration.Rename("b", "c"));
        try (Serving node = new Serving(folder);
                PlainClient client = node.connect()) {
            assertThat(client.ask("GEOSEARCH t FROMMEMBER x\\:y:z NEAREST 5 m"))
                    .isEqualTo(List.of("x:y\\:z\\\\", "x\\:y:z"));
            assertThat(client.ask("HGET t:x:y\\:z\\\\ a")).isEqualTo("y:z\\");
            assertThat(client.ask("EXISTS t:x:y:z t:x")).isEqualTo(0L);
        }
    }

    @Test
    void subscribersHearOfEachVersionOnceItIsServedAndATransactionSeesOnlyOne() throws Exception {
        Serving.create(folder, PAIR, WriterOptions.defaults(), List.of(new Object[] {1, 1}, new Object[] {2, 1}));
        int last = 40;
        try (Serving node = new Serving(folder);
                PlainClient listener = node.connect();
                PlainClient reader = node.connect()) {
            assertThat(listener.ask("SUBSCRIBE t")).isEqualTo(List.of("subscribe", "t", 1L));
            assertThat(listener.ask("ZCARD t")).asString().contains("only SUBSCRIBE");
            CompletableFuture<?> writer = CompletableFuture.runAsync(() -> IntStream.rangeClosed(2, last)
                    .forEach(version -> Serving.write(
                            TableEditor.at(folder).upsert(Schema.parse(PAIR), List.of("id")),
                            List.of(new Object[] {1, version}, new Object[] {2, version}))));
            for (int version = 2; version <= last; version++) {
                assertThat(listener.read()).isEqualTo(List.of("message", "t", Integer.toString(version)));
                assertThat(List.of(reader.ask("MULTI"), reader.ask("HGET t:1 n"), reader.ask("HGET t:2 n")))
                        .containsExactly("+OK", "+QUEUED", "+QUEUED");
                List<?> both = reader.list("EXEC");
                assertThat(both.get(0)).isEqualTo(both.get(1));
                assertThat(Integer.parseInt((String) both.get(0))).isGreaterThanOrEqualTo(version);
            }
            writer.join();
        }
    }

    @Test
    void aTableIsAwaitedUntilItsFirstCommitButAMissingOneIsRefused() throws IOException {
        assertThatThrownBy(() -> new Serving(folder.resolve("typo"))).hasMessageContaining("no such file");
        StaffaWriter first = TableEditor.at(folder).create(Schema.parse(PAIR), TableOptions.defaults());
        try (Serving node = new Serving(folder);
                PlainClient listener = node.connect();
                PlainClient reader = node.connect()) {
            assertThat(reader.ask("HGET t:1 n")).asString().startsWith("-LOADING");
            listener.ask("SUBSCRIBE t");
            Serving.write(first, List.<Object[]>of(new Object[] {1, 5}));
            assertThat(listener.read()).isEqualTo(List.of("message", "t", "1"));
            assertThat(reader.ask("HGET t:1 n")).isEqualTo("5");
        }
    }

    @Test
    void aReplacedFileIsPickedUp() throws IOException {
        Path file = folder.resolve("one.staffa");
        WriterOptions options = WriterOptions.defaults().overwrite();
        Serving.write(StaffaWriter.create(file, Schema.parse(PAIR), options), List.<Object[]>of(new Object[] {1, 5}));
        try (Serving node = new Serving(file);
                PlainClient client = node.connect()) {
            client.ask("HELLO 3");
            client.ask("SUBSCRIBE t");
            Serving.write(
                    StaffaWriter.create(file, Schema.parse(PAIR), options),
                    List.of(new Object[] {1, 6}, new Object[] {2, 7}));
            assertThat(client.read()).isEqualTo(List.of("message", "t", "2"));
            assertThat(client.ask("HGET t:1 n")).isEqualTo("6");
        }
    }
}
