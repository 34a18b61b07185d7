package io.staffa.service.internal.commands;

import static java.util.Objects.requireNonNull;

import io.staffa.service.internal.commands.Command.Kind;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.tables.ServedTables;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Who listens for which table's new versions. A channel has its table's name. Thread-safe. */
public final class Subscriptions {
    private final Map<String, Set<Client>> listeners = new ConcurrentHashMap<>();

    public void announce(String table, long version) {
        listeners.getOrDefault(table, Set.of()).forEach(client -> client.listener.accept(table, version));
    }

    List<Command> commands(ServedTables tables) {
        return List.of(
                new Command("subscribe", -2, Kind.SUBSCRIPTION, call -> subscribe(call, tables)),
                new Command("unsubscribe", -1, Kind.SUBSCRIPTION, this::unsubscribe));
    }

    void dropAll(Client client) {
        List.copyOf(client.subscriptions).forEach(table -> drop(client, table));
    }

    private void subscribe(Call call, ServedTables tables) {
        List<String> names = call.words().texts(call.words().left());
        for (String name : names) {
            if (tables.get(name) == null) {
                throw new Refusal("ERR no table is named " + Refusal.quote(name));
            }
        }
        for (String name : names) {
            listeners
                    .computeIfAbsent(name, first -> ConcurrentHashMap.newKeySet())
                    .add(call.client);
            call.client.subscriptions.add(name);
            confirm(call, "subscribe", name);
        }
    }

    private void unsubscribe(Call call) {
        List<String> names = call.words().hasNext()
                ? call.words().texts(call.words().left())
                : List.copyOf(call.client.subscriptions);
        for (String name : names) {
            drop(call.client, name);
            confirm(call, "unsubscribe", name);
        }
        if (names.isEmpty()) {
            confirm(call, "unsubscribe", null);
        }
    }

    private void drop(Client client, String table) {
        if (client.subscriptions.remove(table)) {
            requireNonNull(listeners.get(table)).remove(client);
        }
    }

    private static void confirm(Call call, String action, @Nullable String table) {
        call.reply().push(3).text(action).text(table).integer(call.client.subscriptions.size());
    }
}
