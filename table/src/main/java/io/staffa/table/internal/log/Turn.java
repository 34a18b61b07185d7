package io.staffa.table.internal.log;

import io.staffa.format.StaffaException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Lets a slow writer that keeps losing races ask the others to wait a moment. It is only advice, and runs out by itself, so
 * no commit's safety rests on it.
 */
public final class Turn implements AutoCloseable {
    static final String NAME = "turn";

    private static final Duration SHORTEST = Duration.ofSeconds(2);
    private static final Duration LONGEST = Duration.ofMinutes(1);
    private static final long POLL_MILLIS = 2;
    private static final long REMOTE_POLL_MILLIS = 50;

    private final Log log;
    private final String location;
    private final long owner = ThreadLocalRandom.current().nextLong();
    private boolean taken;

    Turn(Log log) {
        this.log = log;
        this.location = log.writersFolder() + "/" + NAME;
    }

    /** Waits while it is another's turn. */
    void await() {
        while (Notes.readAdvice(log, location).filter(this::binds).isPresent()) {
            pause(log.storage().isRemote(location) ? REMOTE_POLL_MILLIS : POLL_MILLIS);
        }
    }

    /** Asks for the time of a few attempts like the last. */
    void take(Duration attempt) {
        Duration time = Collections.min(List.of(LONGEST, SHORTEST.plus(attempt.multipliedBy(3))));
        taken = true;
        Transaction.ifPossible(() -> Notes.writeAdvice(
                log, location, new Notes.Note(owner, Instant.now().plus(time))));
    }

    @Override
    public void close() {
        if (taken
                && Notes.readAdvice(log, location)
                        .filter(turn -> turn.number() == owner)
                        .isPresent()) {
            Transaction.ifPossible(() -> log.storage().delete(location));
        }
    }

    public static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StaffaException("It was interrupted while it waited for another writer", e);
        }
    }

    private boolean binds(Notes.Note turn) {
        Instant now = Instant.now();
        return turn.number() != owner
                && turn.time().isAfter(now)
                && !turn.time().isAfter(now.plus(LONGEST));
    }
}
