package io.staffa.service.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class EventLoopsTest {
    @Test
    void tellsOfALoopThatEndsBeforeItIsClosed() throws InterruptedException {
        Semaphore losses = new Semaphore(0);
        try (EventLoops loops = new EventLoops("test", 2, losses::release)) {
            var unused = loops.group.next().shutdownGracefully(0, 0, TimeUnit.SECONDS);
            losses.acquire();
        }
        assertThat(losses.availablePermits()).isZero();
    }
}
