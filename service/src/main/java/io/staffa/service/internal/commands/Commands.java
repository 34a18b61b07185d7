package io.staffa.service.internal.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.staffa.format.StaffaException;
import io.staffa.reader.TimeLimitException;
import io.staffa.service.internal.commands.Command.Kind;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.resp.Reply;
import io.staffa.service.internal.resp.Words;
import io.staffa.service.internal.tables.ServedTables;
import java.lang.System.Logger;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs requests. Commands are added before any client comes, and then it is thread-safe. */
public final class Commands {
    /** How long a request may hold a thread that other connections share. */
    public static final Duration QUICK = Duration.ofMillis(2);

    private static final int MOST_QUEUED_BYTES = 1 << 20;

    /** About what Java needs for a word beside its bytes. */
    private static final int WORD_OVERHEAD = 24;

    private static final Set<String> WRITES = Set.of(
            "geoadd",
            "geosearchstore",
            "hset",
            "hmset",
            "hsetnx",
            "hdel",
            "hincrby",
            "zadd",
            "zrem",
            "set",
            "del",
            "unlink",
            "expire",
            "rename",
            "flushall",
            "flushdb",
            "publish");

    private static final Logger LOG = System.getLogger(Commands.class.getName());

    private final Map<String, Command> byName = new HashMap<>();
    private final ServedTables tables;
    private final Subscriptions subscriptions;
    private final Duration timeLimit;
    private final boolean needsPassword;
    private final Observer observer;
    private final AtomicLong clients = new AtomicLong();

    /** Hears of each request that has been answered. The command is a known one's name, or "unknown". */
    public interface Observer {
        void answered(String command, long nanos, boolean failed);
    }

    /** How an attempt at a request ended. Unless it was answered, nothing has changed. */
    public enum Outcome {
        ANSWERED,
        NEEDS_TIME,
        NEEDS_STORAGE
    }

    public Commands(
            ServedTables tables,
            Subscriptions subscriptions,
            Standing standing,
            @Nullable String password,
            Duration timeLimit,
            Observer observer) {
        this.tables = tables;
        this.subscriptions = subscriptions;
        this.timeLimit = timeLimit;
        this.needsPassword = password != null;
        this.observer = observer;
        Stream.of(
                        GeoCommands.all(),
                        RowCommands.all(),
                        subscriptions.commands(tables),
                        new ConnectionCommands(standing, password).all(),
                        new ServerCommands(standing, tables, byName.values()).all(),
                        List.of(
                                new Command("multi", 1, Kind.TRANSACTION, Commands::multi),
                                new Command("exec", 1, Kind.TRANSACTION, this::exec),
                                new Command("discard", 1, Kind.TRANSACTION, Commands::discard)))
                .flatMap(List::stream)
                .forEach(this::add);
    }

    /** Adds a command, or replaces the one of its name. */
    public void add(Command command) {
        byName.put(command.name(), command);
    }

    /** The listener hears of the versions of the tables that the client subscribes to, on any thread. */
    public Client connect(ObjLongConsumer<String> listener) {
        return connect(listener, size -> true);
    }

    /** Also takes a test of whether a reply of some bytes can be kept until the client takes it. */
    public Client connect(ObjLongConsumer<String> listener, IntPredicate hasRoom) {
        return new Client(clients.incrementAndGet(), !needsPassword, listener, hasRoom);
    }

    public void disconnect(Client client) {
        subscriptions.dropAll(client);
    }

    /** Answers a request, unless that takes longer than {@link #QUICK} or reads a remote table. */
    public Outcome runIfQuick(Client client, List<byte[]> request) {
        return run(client, request, System.nanoTime(), QUICK, false, false);
    }

    /** Answers a request that came at some {@link System#nanoTime}, on a thread that may wait. */
    public void runPatiently(Client client, List<byte[]> request, long arrival) {
        runOnWorker(client, request, arrival, null);
    }

    /** As {@link #runPatiently}, but it gives up at the end of any turn that is shorter than the request's time. */
    public Outcome runOnWorker(Client client, List<byte[]> request, long arrival, @Nullable Duration turn) {
        Duration left = timeLimit.minusNanos(System.nanoTime() - arrival);
        return turn == null || left.compareTo(turn) <= 0
                ? run(client, request, arrival, left, true, true)
                : run(client, request, arrival, turn, true, false);
    }

    private Outcome run(
            Client client, List<byte[]> request, long arrival, Duration time, boolean mayWait, boolean isLastAttempt) {
        Command command = find(request);
        int start = client.reply.size();
        String error = null;
        Call call = new Call(client, new Words(request), tables, time, mayWait);
        try (call) {
            Command known = admit(client, command, request);
            if (client.transaction != null && known.kind() != Kind.TRANSACTION) {
                queue(client.transaction, known, request);
                client.reply.status("QUEUED");
            } else {
                known.handler().accept(call);
            }
            if (!client.hasRoom.test(client.reply.size() - start)) {
                throw new Refusal("TRYAGAIN the node is sending too many large replies");
            }
        } catch (RuntimeException | Error e) {
            client.reply.rewind(start);
            if (e instanceof TimeLimitException && !isLastAttempt) {
                return call.needsStorage() ? Outcome.NEEDS_STORAGE : Outcome.NEEDS_TIME;
            }
            error = errorOf(e);
            client.reply.error(error);
            spoilTransaction(client, command);
        }
        observer.answered(command == null ? "unknown" : command.name(), System.nanoTime() - arrival, error != null);
        return Outcome.ANSWERED;
    }

    private @Nullable Command find(List<byte[]> request) {
        return byName.get(nameOf(request));
    }

    private static String nameOf(List<byte[]> request) {
        return new String(request.get(0), UTF_8).toLowerCase(Locale.ROOT);
    }

    private static Command admit(Client client, @Nullable Command command, List<byte[]> request) {
        if (!client.isAuthenticated && (command == null || command.kind() != Kind.GREETING)) {
            throw new Refusal("NOAUTH Authentication required.");
        }
        if (command == null) {
            throw new Refusal(
                    WRITES.contains(nameOf(request))
                            ? "ERR this server is read-only. Change the table, or the database that it follows"
                            : "ERR unknown command " + Refusal.quote(new String(request.get(0), UTF_8)));
        }
        if (!command.takes(request.size())) {
            throw new Refusal("ERR wrong number of arguments for '" + command.name() + "' command");
        }
        if (client.reply.protocol() == 2
                && !client.subscriptions.isEmpty()
                && command.kind() != Kind.SUBSCRIPTION
                && !Set.of("ping", "quit").contains(command.name())) {
            throw new Refusal("ERR Can't execute '" + command.name()
                    + "': only SUBSCRIBE / UNSUBSCRIBE / PING / QUIT are allowed in this context");
        }
        return command;
    }

    private String errorOf(Throwable failure) {
        if (failure instanceof Refusal) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof TimeLimitException) {
            return "ERR the request took over " + timeLimit.toMillis() + " ms. Narrow it, or give its columns an index";
        }
        if (failure instanceof StaffaException) {
            return "ERR " + failure.getMessage();
        }
        if (failure instanceof OutOfMemoryError) {
            LOG.log(Logger.Level.ERROR, "A request ran out of memory. Raise -Xmx in JAVA_OPTS. " + failure);
            return "ERR the node ran out of memory. Try again, or ask for fewer rows or columns";
        }
        LOG.log(Logger.Level.ERROR, "This is a fault in Staffa. Please report it", failure);
        return "ERR a fault in Staffa, which the node's log shows";
    }

    private static void queue(Client.Transaction transaction, Command command, List<byte[]> request) {
        if (!command.reads() && command.kind() != Kind.PLAIN) {
            throw new Refusal("ERR Command not allowed inside a transaction");
        }
        transaction.bytes +=
                request.stream().mapToLong(word -> word.length + WORD_OVERHEAD).sum();
        if (transaction.bytes > MOST_QUEUED_BYTES) {
            throw new Refusal("ERR a transaction has at most " + MOST_QUEUED_BYTES + " bytes");
        }
        transaction.requests.add(request);
    }

    /** As in Redis, a request that could not be queued fails the whole transaction. */
    private static void spoilTransaction(Client client, @Nullable Command failed) {
        if (client.transaction != null && (failed == null || failed.kind() != Kind.TRANSACTION)) {
            client.transaction.isSpoiled = true;
        } else if (failed != null && failed.name().equals("exec")) {
            client.transaction = null;
        }
    }

    private static void multi(Call call) {
        if (call.client.transaction != null) {
            throw new Refusal("ERR MULTI calls can not be nested");
        }
        call.client.transaction = new Client.Transaction();
        call.reply().ok();
    }

    private void exec(Call call) {
        Client.Transaction transaction = transactionOf(call, "EXEC");
        if (transaction.isSpoiled) {
            throw new Refusal("EXECABORT Transaction discarded because of previous errors.");
        }
        Reply reply = call.reply().array(transaction.requests.size());
        for (List<byte[]> request : transaction.requests) {
            int start = reply.size();
            var unused = call.timeLeft();
            try {
                call.moveTo(new Words(request));
                requireNonNull(find(request)).handler().accept(call);
            } catch (Refusal | StaffaException e) {
                if (e instanceof TimeLimitException) {
                    throw e;
                }
                reply.rewind(start);
                reply.error(errorOf(e));
            }
        }
        call.client.transaction = null;
    }

    private static void discard(Call call) {
        transactionOf(call, "DISCARD");
        call.client.transaction = null;
        call.reply().ok();
    }

    private static Client.Transaction transactionOf(Call call, String command) {
        if (call.client.transaction == null) {
            throw new Refusal("ERR " + command + " without MULTI");
        }
        return call.client.transaction;
    }
}
