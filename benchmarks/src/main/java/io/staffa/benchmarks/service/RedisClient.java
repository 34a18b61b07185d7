package io.staffa.benchmarks.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.benchmarks.service.Client.Hit;
import io.staffa.benchmarks.spatial.Probe;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisException;

/** Asks Redis or {@code staffa serve}, in the same words. */
final class RedisClient implements Client, AutoCloseable {
    static final String TABLE = "places";

    private static final int TIMEOUT_MILLIS = 120_000;
    private static final String RADIUS = Double.toString(Probe.RADIUS_METRES);
    private static final String COUNT = Integer.toString(Probe.NEAREST);

    private final Jedis jedis;

    private RedisClient(Jedis jedis) {
        this.jedis = jedis;
    }

    /** Waits until the server listens, and has loaded its data. */
    static RedisClient of(ServerProcess server, int port) throws Exception {
        return server.await(() -> {
            Jedis jedis = null;
            try {
                jedis = new Jedis(ServerProcess.HOST, port, TIMEOUT_MILLIS);
                jedis.zcard(TABLE);
                return Optional.of(new RedisClient(jedis));
            } catch (JedisException notYet) {
                Optional.ofNullable(jedis).ifPresent(Jedis::close);
                return Optional.empty();
            }
        });
    }

    static String keyOf(int id) {
        return TABLE + ":" + id;
    }

    Jedis jedis() {
        return jedis;
    }

    @Override
    public List<Hit> search(Work work, Request request) {
        Probe centre = request.centre();
        List<String> words = new ArrayList<>(
                List.of(TABLE, "FROMLONLAT", Double.toString(centre.longitude()), Double.toString(centre.latitude())));
        words.addAll(work.isCircle() ? List.of("BYRADIUS", RADIUS, "m", "ASC") : List.of("NEAREST", COUNT, "m"));
        if (work == Work.NEAREST_OF_CATEGORY) {
            words.addAll(List.of("WHERE", "category", "=", request.category()));
        }
        words.add("WITHDIST");
        if (work == Work.CIRCLE_WITH_POSITIONS) {
            words.add("WITHCOORD");
        }
        List<Hit> hits = new ArrayList<>();
        for (Object item : (List<?>) jedis.sendCommand(Protocol.Command.GEOSEARCH, words.toArray(String[]::new))) {
            List<?> parts = (List<?>) item;
            hits.add(new Hit(Integer.parseInt(text(parts.get(0))), Double.parseDouble(text(parts.get(1)))));
        }
        return hits;
    }

    @Override
    public Map<String, String> row(int id) {
        return jedis.hgetAll(keyOf(id));
    }

    @Override
    public void close() {
        jedis.close();
    }

    private static String text(Object bytes) {
        return new String((byte[]) bytes, UTF_8);
    }
}
