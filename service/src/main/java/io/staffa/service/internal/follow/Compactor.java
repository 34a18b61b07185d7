package io.staffa.service.internal.follow;

import io.staffa.format.StaffaException;
import io.staffa.table.Table;
import io.staffa.writer.WriterOptions;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compacts a table in the background once so much has changed that searches gain more than the rewrite costs. */
final class Compactor implements AutoCloseable {
    /** Below this, the merges that commits make are enough. */
    private static final long FEWEST_CHANGES = 200_000;

    private static final int ROWS_PER_CHANGE = 4;

    private final Target target;
    private final Consumer<String> log;
    private @Nullable Thread running;
    private long changes;
    private long due = FEWEST_CHANGES;

    Compactor(Target target, Consumer<String> log) {
        this.target = target;
        this.log = log;
    }

    /** Counts a commit's changes. While a follower is behind, a compaction would only slow it, and soon be undone. */
    void committed(long count, boolean isBehind) {
        changes += count;
        if (changes < due || isBehind || (running != null && running.isAlive())) {
            return;
        }
        try (Table table = target.open()) {
            due = Math.max(FEWEST_CHANGES, table.rowCount() / ROWS_PER_CHANGE);
        }
        if (changes >= due) {
            changes = 0;
            running = new Thread(this::compact, "staffa-follow-compact");
            running.start();
        }
    }

    private void compact() {
        try {
            log.accept("Compacted "
                    + target.editor(WriterOptions.defaults().threads(1)).compact() + " files");
        } catch (StaffaException e) {
            if (!Thread.currentThread().isInterrupted()) {
                log.accept("A compaction failed, and is left for later. " + e.getMessage());
            }
        }
    }

    /** Waits for it to give up, as its commit would make a new snapshot fail. */
    @Override
    public void close() {
        if (running != null) {
            running.interrupt();
            try {
                running.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
