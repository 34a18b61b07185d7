package io.staffa.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.staffa.format.Geometries;
import io.staffa.service.internal.commands.Client;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.resp.RequestParser;
import io.staffa.writer.WriterOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded, mutated requests. The system property staffa.fuzz.rounds asks for more. */
class RequestFuzzTest {
    private static final int ROUNDS = Integer.getInteger("staffa.fuzz.rounds", 15_000);
    private static final List<String> VALID = List.of(
            "GEOSEARCH t FROMLONLAT 1 2 BYRADIUS 500 km ASC COUNT 3 WITHDIST WITHHASH WITHCOORD",
            "GEOSEARCH t FROMMEMBER 1 BYBOX 900 900 mi DESC WHERE name LIKE a% WITHCOLUMNS 2 name tags",
            "GEOSEARCH t FROMLONLAT 179 89 NEAREST 2 m WHERE price IN 2 1.5 2 WHERE day < 2024-01-01",
            "GEOSEARCH t FROMLONLAT 1 1 CONTAINING WHERE tags NOTNULL COUNT 1 ANY",
            "GEORADIUS_RO t 1 2 3 km",
            "GEORADIUSBYMEMBER_RO t 2 3 ft",
            "GEOPOS t 1 2",
            "GEODIST t 1 2 km",
            "GEOHASH t 1 3",
            "ZCARD t",
            "HMGET t:1 name p.x tags",
            "HGETALL {t}:2",
            "HEXISTS t:1 p",
            "EXISTS t t:1",
            "TYPE t:1",
            "KEYS *",
            "HELLO 3 AUTH default x SETNAME a",
            "HELLO 2",
            "CLIENT SETNAME a",
            "COMMAND INFO hget",
            "INFO server",
            "PING a",
            "SELECT 0",
            "MULTI",
            "EXEC",
            "EXEC",
            "DISCARD");
    private static final List<String> ODD = List.of(
            "",
            "-1",
            "0",
            "-0.0",
            "180",
            "-90",
            "1e308",
            "1e-320",
            "1e999999999",
            "inf",
            "nan",
            "9223372036854775807",
            "2147483648",
            "+999999999-12-31",
            "\r\n",
            "\u0000",
            "\"",
            "p.",
            "\"p\".\"",
            "p",
            "p.wkb",
            "t:",
            "{}:",
            "{:",
            "\\",
            "%_\\",
            "ü",
            "x".repeat(3000));

    @TempDir
    Path folder;

    private final SplittableRandom random = new SplittableRandom(7);

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private List<String> request() {
        List<String> words = new ArrayList<>(List.of(pick(VALID).split(" ", -1)));
        for (int changes = random.nextInt(3); changes > 0; changes--) {
            int at = random.nextInt(words.size());
            String other =
                    random.nextBoolean() ? pick(ODD) : pick(List.of(pick(VALID).split(" ", -1)));
            switch (random.nextInt(4)) {
                case 0 -> words.add(at, other);
                case 1 -> words.subList(at + 1, words.size()).clear();
                default -> words.set(at, other);
            }
        }
        return words;
    }

    @Test
    void everyRequestGetsOneWellFormedReplyAndNoneMeetsAFault() throws IOException {
        Serving.create(
                folder,
                "id INT, name STRING, price DECIMAL(5,2), day DATE, tags ARRAY<INT>, p GEOMETRY",
                WriterOptions.defaults(),
                List.of(
                        new Object[] {
                            1, "a", BigDecimal.ONE, LocalDate.of(2023, 1, 1), List.of(1), Geometries.point(1, 2)
                        },
                        new Object[] {2, null, null, null, null, Geometries.box(0, 0, 2, 2)},
                        new Object[] {3, "b", null, null, List.of(), Geometries.parse("POINT EMPTY")},
                        new Object[] {null, "c", null, null, null, Geometries.point(180, 90)}));
        try (Serving node = new Serving(folder)) {
            Client client = node.commands.connect((table, version) -> {});
            int answered = 0;
            for (int round = 0; round < ROUNDS; round++) {
                List<String> words = request();
                node.commands.runPatiently(
                        client, words.stream().map(word -> word.getBytes(UTF_8)).toList(), System.nanoTime());
                ByteBuf bytes = client.reply().take(UnpooledByteBufAllocator.DEFAULT);
                InputStream in = new ByteArrayInputStream(ByteBufUtil.getBytes(bytes));
                bytes.release();
                String reply = String.valueOf(PlainClient.read(in));
                assertThat(reply).as("%s", words).doesNotContain("a fault in Staffa", "damaged", "took over");
                assertThat(in.read()).as("%s", words).isEqualTo(-1);
                answered += reply.startsWith("-") ? 0 : 1;
            }
            assertThat(answered).isGreaterThan(ROUNDS / 4);
        }
    }

    @Test
    void bytesGiveTheSameRequestsHoweverTheyAreCutOrElseARefusal() {
        for (int round = 0; round < ROUNDS / 3; round++) {
            List<String> words = request();
            byte[] bytes = PlainClient.encode(words);
            assertThat(parse(bytes, 1 + random.nextInt(40))).containsExactly(words);
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                bytes[random.nextInt(bytes.length)] = (byte) "*$\r\n-09 \"ÿ".charAt(random.nextInt(10));
            }
            assertThat(parse(bytes, 1 + random.nextInt(9))).isEqualTo(parse(bytes, bytes.length));
        }
    }

    @Test
    void theParserReturnsAfterEachBlankLine() {
        ByteBuf in = Unpooled.copiedBuffer("\n \r\n*0\r\nPING\r\n", UTF_8);
        RequestParser parser = new RequestParser();
        for (int read : new int[] {1, 4, 8}) {
            assertThat(parser.next(in, false)).isEmpty();
            assertThat(in.readerIndex()).isEqualTo(read);
        }
        assertThat(parser.next(in, false)).hasSize(1);
    }

    private static List<List<String>> parse(byte[] bytes, int step) {
        List<List<String>> requests = new ArrayList<>();
        RequestParser parser = new RequestParser();
        ByteBuf in = Unpooled.buffer();
        try {
            for (int at = 0; at < bytes.length; at += step) {
                in.writeBytes(bytes, at, Math.min(step, bytes.length - at));
                for (List<byte[]> next = parser.next(in, true); next != null; next = parser.next(in, true)) {
                    requests.add(
                            next.stream().map(word -> new String(word, UTF_8)).toList());
                }
            }
        } catch (Refusal e) {
            requests.add(List.of(e.getMessage()));
        }
        return requests;
    }
}
