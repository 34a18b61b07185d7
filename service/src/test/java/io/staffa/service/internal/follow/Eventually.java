package io.staffa.service.internal.follow;

import io.staffa.format.StaffaException;
import java.time.Instant;

/** Waits for what another thread or process is to bring about. */
final class Eventually {
    interface Check {
        void run() throws Exception;
    }

    private Eventually() {}

    static void holds(Check check) {
        Instant deadline = Instant.now().plusSeconds(60);
        try {
            while (Instant.now().isBefore(deadline)) {
                try {
                    check.run();
                    return;
                } catch (AssertionError | StaffaException notYet) {
                    Thread.sleep(50);
                }
            }
            check.run();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
