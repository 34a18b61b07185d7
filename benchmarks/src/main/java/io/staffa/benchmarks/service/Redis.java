package io.staffa.benchmarks.service;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import redis.clients.jedis.Pipeline;

/** A Redis server on loopback, with a geo set of the places and a hash for each. It saves only when told to. */
final class Redis implements AutoCloseable {
    private static final int ROWS_IN_FLIGHT = 10_000;

    private final int port = ServerProcess.freePort();
    private final ServerProcess process;

    /** Loads the snapshot in a folder, if there is one. */
    Redis(Programs programs, Path scratch, Path folder) throws IOException {
        this.process = new ServerProcess(
                scratch,
                List.of(
                        programs.redis().toString(),
                        "--bind",
                        ServerProcess.HOST,
                        "--port",
                        Integer.toString(port),
                        "--dir",
                        folder.toString(),
                        "--save",
                        ""));
    }

    /** Leaves a snapshot in a folder. */
    static void prepare(Programs programs, Path scratch, Path folder, LivePlaces places) throws Exception {
        try (Redis server = new Redis(programs, scratch, folder);
                RedisClient client = server.connect()) {
            try (Pipeline pipeline = client.jedis().pipelined()) {
                for (int id = 0; id < places.firstCount(); id++) {
                    pipeline.geoadd(
                            RedisClient.TABLE,
                            places.all().longitude(id),
                            places.all().latitude(id),
                            Integer.toString(id));
                    pipeline.hset(RedisClient.keyOf(id), places.row(id));
                    if (id % ROWS_IN_FLIGHT == 0) {
                        pipeline.sync();
                    }
                }
            }
            client.jedis().save();
        }
    }

    RedisClient connect() throws Exception {
        return RedisClient.of(process, port);
    }

    ServerProcess process() {
        return process;
    }

    @Override
    public void close() {
        process.close();
    }
}
