package io.staffa.service.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RequestThreadsTest {
    private static final Duration TURN = Duration.ofMillis(100);

    private final List<String> attempts = new CopyOnWriteArrayList<>();
    private final Semaphore ended = new Semaphore(0);

    @Test
    void shortWorkPassesLongWorkAndAbandonedWorkIsSkipped() throws InterruptedException {
        CompletableFuture<Boolean> first = new CompletableFuture<>();
        try (RequestThreads workers = new RequestThreads("test", 1, 1, TURN)) {
            workers.start(turn -> first.join());
            RequestThreads.Job gone = workers.start(work("gone", false));
            workers.start(work("long", false));
            workers.start(work("short", true));
            ended.acquire();
            gone.abandon();
            first.complete(true);
            ended.acquire();
        }
        assertThat(attempts).containsExactly("gone for a turn", "long for a turn", "short for a turn", "long");
    }

    @Test
    void workBeginsOnlyOnceWhileAPatientThreadIsFree() throws InterruptedException {
        try (RequestThreads workers = new RequestThreads("test", 1, 1, TURN)) {
            workers.start(work("long", false));
            ended.acquire();
        }
        assertThat(attempts).containsExactly("long");
    }

    private RequestThreads.Work work(String name, boolean isShort) {
        return turn -> {
            attempts.add(turn == null ? name : name + " for a turn");
            boolean ends = isShort || turn == null;
            ended.release(ends ? 1 : 0);
            return ends;
        };
    }
}
