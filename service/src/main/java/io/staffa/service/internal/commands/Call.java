package io.staffa.service.internal.commands;

import io.staffa.reader.TimeLimitException;
import io.staffa.service.internal.resp.Reply;
import io.staffa.service.internal.resp.Words;
import io.staffa.service.internal.tables.ServedTable;
import io.staffa.service.internal.tables.ServedTables;
import io.staffa.service.internal.tables.View;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One attempt at a request, or at a transaction's. All that it reads of a table comes from one version. */
public final class Call implements AutoCloseable {
    final Client client;

    private final ServedTables tables;
    private final boolean mayWait;
    private final Duration timeLimit;
    private final long start = System.nanoTime();
    private final Map<String, View> views = new HashMap<>(2);
    private Words words;
    private boolean needsStorage;

    /** Takes whether its thread may wait for remote storage. */
    Call(Client client, Words words, ServedTables tables, Duration timeLimit, boolean mayWait) {
        this.client = client;
        this.words = words;
        this.tables = tables;
        this.timeLimit = timeLimit;
        this.mayWait = mayWait;
    }

    public Words words() {
        return words;
    }

    public Reply reply() {
        return client.reply;
    }

    /** Moves on to the next request of a transaction. */
    void moveTo(Words next) {
        words = next;
    }

    /** Returns null if no table has the name. */
    @Nullable
    View view(String name) {
        View view = views.get(name);
        ServedTable table = view == null ? tables.get(name) : null;
        if (table != null) {
            if (table.isRemote() && !mayWait) {
                needsStorage = true;
                throw new TimeLimitException(timeLimit);
            }
            view = table.view();
            views.put(name, view);
        }
        return view;
    }

    /** Returns whether it gave up at a remote table, which its thread may not wait for. */
    boolean needsStorage() {
        return needsStorage;
    }

    /** Returns the time that is left, and fails if there is none. */
    Duration timeLeft() {
        long left = timeLimit.toNanos() - (System.nanoTime() - start);
        if (left <= 0) {
            throw new TimeLimitException(timeLimit);
        }
        return Duration.ofNanos(left);
    }

    @Override
    public void close() {
        views.values().forEach(View::close);
    }
}
