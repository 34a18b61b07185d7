package io.staffa.service.internal.commands;

import io.staffa.service.internal.resp.Reply;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** What a node knows of one connection. One thread at a time uses it. */
public final class Client {
    final long id;
    final Reply reply = new Reply();
    final Set<String> subscriptions = new LinkedHashSet<>();

    /** Hears of tables' new versions, on any thread. */
    final ObjLongConsumer<String> listener;

    /** Tells whether a reply of some bytes can be kept until it is taken. */
    final IntPredicate hasRoom;

    boolean isAuthenticated;
    boolean isLeaving;

    @Nullable
    String name;

    @Nullable
    Transaction transaction;

    /** The requests since MULTI. */
    static final class Transaction {
        final List<List<byte[]>> requests = new ArrayList<>();
        long bytes;
        boolean isSpoiled;
    }

    Client(long id, boolean isAuthenticated, ObjLongConsumer<String> listener, IntPredicate hasRoom) {
        this.id = id;
        this.isAuthenticated = isAuthenticated;
        this.listener = listener;
        this.hasRoom = hasRoom;
    }

    public Reply reply() {
        return reply;
    }

    public boolean isAuthenticated() {
        return isAuthenticated;
    }

    /** Returns whether it has said QUIT. */
    public boolean isLeaving() {
        return isLeaving;
    }

    /** Returns the message that tells it of a new version, or null if it no longer listens. */
    public @Nullable Reply messageOf(String table, long version) {
        if (!subscriptions.contains(table)) {
            return null;
        }
        Reply message = new Reply();
        message.speak(reply.protocol());
        return message.push(3).text("message").text(table).text(Long.toString(version));
    }
}
