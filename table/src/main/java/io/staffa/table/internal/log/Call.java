package io.staffa.table.internal.log;

import io.staffa.format.storage.Storage;
import io.staffa.reader.internal.scan.Helpers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A question to storage that is asked at once, beside others, if that is remote, and otherwise only if its answer is wanted. */
public final class Call<T> {
    private static final int MOST_AT_ONCE = 16;

    private final Supplier<T> question;
    private final @Nullable CompletableFuture<T> started;

    Call(Log log, Function<Log, T> question) {
        boolean isRemote = log.storage().isRemote(log.root());
        Log asked = isRemote ? new Log(log.storage().asCurrentUser(), log.root()) : log;
        this.question = () -> question.apply(asked);
        this.started = isRemote ? CompletableFuture.supplyAsync(this.question, Helpers.POOL) : null;
    }

    /** Asks one question for each item, and returns the answers in order. On remote storage several are under way at once. */
    public static <I, T> List<T> each(
            Storage storage, String location, List<I> items, BiFunction<Storage, I, T> question) {
        Storage asked = storage.asCurrentUser();
        return items.size() > 1 && storage.isRemote(location)
                ? Helpers.map(items.size(), MOST_AT_ONCE, item -> question.apply(asked, items.get(item)))
                : items.stream().map(item -> question.apply(storage, item)).toList();
    }

    /** Call it once at most. */
    T answer() {
        try {
            return started == null ? question.get() : started.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /** Gives up the answer, and frees what it holds. */
    void abandon(Consumer<T> free) {
        if (started != null) {
            var unused = started.thenAccept(free);
        }
    }
}
