package io.staffa.service.internal.follow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Response;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** A read node's process, and a client that reads all of its rows again and again, each time in one MULTI. */
final class WatchedNode implements AutoCloseable {
    private final Followed followed;
    private final Path log;
    private final int lastKey;
    private final List<CountedState> seen = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> client;
    private ServiceProcess process;
    private volatile int port;
    private volatile boolean isClosed;

    WatchedNode(Followed followed, Path log, int lastKey) throws IOException {
        this.followed = followed;
        this.log = log;
        this.lastKey = lastKey;
        start();
        client = CompletableFuture.runAsync(this::watch, task -> new Thread(task).start());
    }

    /** Returns each state that the client has read, once for as long as it lasted. */
    List<CountedState> seen() {
        if (client.isDone()) {
            client.join();
        }
        return List.copyOf(seen);
    }

    void killAndRestart() throws IOException {
        process.close();
        port = 0;
        start();
    }

    private void start() throws IOException {
        Files.deleteIfExists(log);
        process = ServiceProcess.node(followed, log);
        Eventually.holds(() -> {
            Matcher line = Pattern.compile("Port (\\d+)\\R").matcher(Files.readString(log));
            assertThat(line.find()).as(Files.readString(log)).isTrue();
            port = Integer.parseInt(line.group(1));
        });
    }

    private void watch() {
        while (!isClosed) {
            LockSupport.parkNanos(10_000_000);
            int known = port;
            if (known == 0) {
                continue;
            }
            try (Jedis redis = new Jedis("127.0.0.1", known, 60_000)) {
                while (!isClosed) {
                    CountedState state = read(redis);
                    if (seen.isEmpty() || !seen.get(seen.size() - 1).equals(state)) {
                        seen.add(state);
                    }
                    LockSupport.parkNanos(20_000_000);
                }
            } catch (JedisConnectionException killed) {
                // The next node has another port.
            }
        }
    }

    private CountedState read(Jedis redis) {
        Transaction all = redis.multi();
        List<Response<List<String>>> replies = IntStream.rangeClosed(0, lastKey)
                .mapToObj(id -> all.hmget("t:" + id, "id", "n", "s"))
                .toList();
        all.exec();
        return CountedState.of(replies.stream()
                .map(Response::get)
                .filter(row -> row.get(0) != null)
                .toList());
    }

    @Override
    public void close() {
        isClosed = true;
        process.close();
        client.join();
    }
}
