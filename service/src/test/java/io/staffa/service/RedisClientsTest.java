package io.staffa.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.GeoArgs;
import io.lettuce.core.GeoSearch;
import io.lettuce.core.GeoWithin;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.protocol.ProtocolVersion;
import io.staffa.format.Geometries;
import io.staffa.writer.WriterOptions;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Geometry;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.GeoCoordinate;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.RedisProtocol;
import redis.clients.jedis.args.GeoUnit;
import redis.clients.jedis.resps.GeoRadiusResponse;

/** Unmodified clients, and a real Redis as the oracle. The system property staffa.redis says that its programs are installed. */
@Timeout(90)
class RedisClientsTest {
    private static final String HOST = "127.0.0.1";

    /** Where Redis's cells have their middles, so that it keeps these positions as they are. */
    private static final List<Object[]> ROWS = new SplittableRandom(4)
            .ints(400, 0, 1 << 28)
            .distinct()
            .mapToObj(cell -> new Object[] {
                "m" + cell,
                Geometries.point(
                        -180 + (36_000_000.5 + (cell >> 14)) * 360 / (1 << 26),
                        -85.05112878 + (52_000_000.5 + (cell & 0x3FFF)) * 2 * 85.05112878 / (1 << 26))
            })
            .toList();

    @TempDir
    static Path folder;

    @AutoClose
    static Serving towns;

    @BeforeAll
    static void serve() {
        Serving.create(
                folder.resolve("towns"),
                "id STRING, people INT, p GEOMETRY",
                WriterOptions.defaults(),
                List.of(
                        new Object[] {"Oban", 8140, Geometries.point(-5.472, 56.415)},
                        new Object[] {"Iona", 170, Geometries.point(-6.392, 56.331)}));
        towns = new Serving(folder.resolve("towns"));
    }

    @ParameterizedTest
    @EnumSource(ProtocolVersion.class)
    void lettuce(ProtocolVersion protocol) {
        try (RedisClient client = RedisClient.create("redis://" + HOST + ":" + towns.port())) {
            client.setOptions(ClientOptions.builder().protocolVersion(protocol).build());
            RedisCommands<String, String> redis = client.connect().sync();
            List<GeoWithin<String>> found = redis.geosearch(
                    "t",
                    GeoSearch.fromMember("Iona"),
                    GeoSearch.byRadius(99, GeoArgs.Unit.km),
                    GeoArgs.Builder.full().desc());
            assertThat(found).extracting(GeoWithin::getMember).containsExactly("Oban", "Iona");
            assertThat(found.get(0).getDistance()).isCloseTo(57.4, within(0.1));
            assertThat(found.get(0).getCoordinates().getX().doubleValue()).isEqualTo(-5.472);
            assertThat(redis.geosearch(
                            "t", GeoSearch.fromCoordinates(-6.4, 56.3), GeoSearch.byBox(9, 9, GeoArgs.Unit.km)))
                    .containsExactly("Iona");
            assertThat(redis.geodist("t", "Oban", "Iona", GeoArgs.Unit.km)).isCloseTo(57.4, within(0.1));
            assertThat(redis.geopos("t", "Mull", "Iona").get(0)).isNull();
            assertThat(redis.hgetall("t:Iona")).containsEntry("people", "170");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"RESP2", "RESP3"})
    void jedis(RedisProtocol protocol) {
        try (Jedis redis = new Jedis(
                new HostAndPort(HOST, towns.port()),
                DefaultJedisClientConfig.builder().protocol(protocol).build())) {
            assertThat(redis.geosearch("t", new GeoCoordinate(-6.4, 56.3), 9, GeoUnit.KM))
                    .extracting(GeoRadiusResponse::getMemberByString)
                    .containsExactly("Iona");
            assertThat(redis.geopos("t", "Oban", "Mull")).containsExactly(new GeoCoordinate(-5.472, 56.415), null);
            assertThat(redis.geodist("t", "Oban", "Iona", GeoUnit.KM)).isCloseTo(57.4, within(0.1));
            assertThat(redis.hgetAll("t:Oban")).containsEntry("people", "8140");
            assertThat(redis.zcard("t")).isEqualTo(2);
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "staffa.redis", matches = "true")
    void redisCliAndRedisPy() throws Exception {
        String port = Integer.toString(towns.port());
        assertThat(outputOf(
                        "redis-cli",
                        "-3",
                        "-h",
                        HOST,
                        "-p",
                        port,
                        "GEOSEARCH",
                        "t",
                        "FROMLONLAT",
                        "-6",
                        "56",
                        "NEAREST",
                        "1",
                        "m",
                        "WHERE",
                        "people",
                        ">",
                        "999"))
                .isEqualTo("Oban");
        assertThat(outputOf("/usr/bin/python3", "-c", """
                import redis, sys
                r = redis.Redis("127.0.0.1", int(sys.argv[1]), decode_responses=True)
                near = r.geosearch("t", member="Iona", radius=9, unit="km", withdist=True)
                del r.response_callbacks["GEOSEARCH"]
                print(near,
                      r.pipeline().hget("t:Oban", "people").geopos("t", "Iona", "Mull").execute(),
                      r.execute_command("GEOSEARCH", "t", "FROMLONLAT", -5, 56, "NEAREST", 1, "m"), r.info()["role"])
                """, port))
                .isEqualTo("[['Iona', 0.0]] ['8140', [(-6.392, 56.331), None]] ['Oban'] master");
    }

    @Test
    @EnabledIfSystemProperty(named = "staffa.redis", matches = "true")
    void repliesAreThoseOfARealRedis() throws Exception {
        Serving.create(folder.resolve("cells"), "id STRING, p GEOMETRY", WriterOptions.defaults(), ROWS);
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Process server = new ProcessBuilder(
                        "redis-server",
                        "--bind",
                        HOST,
                        "--port",
                        Integer.toString(port),
                        "--save",
                        "",
                        "--dir",
                        folder.toString())
                .start();
        try (Serving node = new Serving(folder.resolve("cells"));
                PlainClient staffa = node.connect()) {
            assertThat(server.inputReader(UTF_8).lines().anyMatch(line -> line.contains("Ready to accept")))
                    .isTrue();
            try (PlainClient redis = new PlainClient(new Socket(InetAddress.getLoopbackAddress(), port))) {
                for (Object[] row : ROWS) {
                    var at = ((Geometry) row[1]).getCoordinate();
                    redis.ask("GEOADD t " + at.x + " " + at.y + " " + row[0]);
                    redis.ask("HSET t:" + row[0] + " id " + row[0]);
                }
                for (String protocol : List.of("2", "3")) {
                    redis.ask("HELLO " + protocol);
                    staffa.ask("HELLO " + protocol);
                    for (String request : requests()) {
                        String stretched = Pattern.compile("~([0-9.]+)")
                                .matcher(request)
                                .replaceAll(length -> Double.toString(Double.parseDouble(length.group(1))
                                        * 6_372_797.560856
                                        / Geometries.EARTH_RADIUS_METRES));
                        assertAlike(staffa.ask(request.replace("~", "")), redis.ask(stretched), request);
                    }
                }
            }
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    /** A length after a tilde is made to span the same angle on Redis's sphere, or places at the edge would differ. */
    private static List<String> requests() {
        return IntStream.range(0, 8)
                .boxed()
                .flatMap(i -> Stream.of(
                                "GEOSEARCH t FROMMEMBER A BYRADIUS ~1.5 km ASC WITHCOORD WITHHASH WITHDIST",
                                "geosearch t frommember A bybox ~3000 ~1000 m desc withdist",
                                "GEOSEARCH t FROMLONLAT 13.16 46.77 BYRADIUS 50 mi COUNT 5 WITHDIST",
                                "GEORADIUS_RO t 13.15 46.76 ~4000 ft ASC WITHCOORD",
                                "GEORADIUSBYMEMBER_RO t B 9 km COUNT 3 DESC",
                                "GEOPOS t A nobody B",
                                "GEOPOS none A",
                                "GEOHASH t A nobody B",
                                "GEODIST t A B",
                                "GEODIST t A B mi",
                                "GEODIST t A nobody",
                                "ZCARD t",
                                "ZCARD none",
                                "EXISTS t t:A t:A none",
                                "TYPE t",
                                "TYPE t:A",
                                "HGET t:A id",
                                "HGET t:A other",
                                "HMGET t:nobody id id",
                                "HGETALL t:nobody",
                                "HGETALL t",
                                "HEXISTS t:B id",
                                "GEOSEARCH none FROMLONLAT 0 0 BYRADIUS 1 m",
                                "GEOSEARCH t FROMMEMBER nobody BYRADIUS 1 m",
                                "GEOSEARCH t FROMLONLAT 181 0 BYRADIUS 1 m",
                                "GEOSEARCH t FROMLONLAT 0 0 BYRADIUS -1 m",
                                "GEOSEARCH t FROMLONLAT 0 0 BYRADIUS 1 yd",
                                "GEOSEARCH t FROMLONLAT x 0 BYRADIUS 1 m",
                                "GEOSEARCH t FROMLONLAT 0 0 BYRADIUS 1 m COUNT 0",
                                "GEOSEARCH t FROMLONLAT 0 0 BYRADIUS 1 m ANY",
                                "GEOSEARCH t FROMLONLAT 0 0 BYRADIUS 1 m BYBOX 1 1 m",
                                "GEODIST t A",
                                "EXEC",
                                "PING")
                        .map(request -> request.replaceAll("\\bA\\b", (String) ROWS.get(i)[0])
                                .replaceAll("\\bB\\b", (String) ROWS.get(i + 50)[0])))
                .toList();
    }

    /** Redis's sphere is 0.028% larger. */
    private static void assertAlike(Object own, Object expected, String request) {
        if (expected instanceof List<?> items) {
            assertThat((List<?>) own).as(request).hasSameSizeAs(items);
            IntStream.range(0, items.size()).forEach(i -> assertAlike(((List<?>) own).get(i), items.get(i), request));
        } else if (String.valueOf(expected).matches("\\d+\\.\\d+")) {
            double number = Double.parseDouble(expected.toString());
            boolean isDistance = expected.toString().matches(".*\\.\\d{4}");
            assertThat(own).as(request).hasSameClassAs(expected);
            assertThat(Double.parseDouble(own.toString()))
                    .as(request)
                    .isCloseTo(number, within(isDistance ? number * 0.0003 + 0.0001 : 1e-9));
        } else if ("-ERR syntax error".equals(expected)) {
            assertThat(own).as(request).asString().startsWith(expected + ": ");
        } else {
            assertThat(own).as(request).isEqualTo(expected);
        }
    }

    private static String outputOf(String... command) throws Exception {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        return new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    }
}
