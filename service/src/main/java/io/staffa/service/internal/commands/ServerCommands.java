package io.staffa.service.internal.commands;

import io.staffa.service.internal.commands.Command.Kind;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.resp.Reply;
import io.staffa.service.internal.resp.Words;
import io.staffa.service.internal.tables.ServedTable;
import io.staffa.service.internal.tables.ServedTables;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The commands by which a client learns what the node is and has. */
record ServerCommands(Standing standing, ServedTables tables, Collection<Command> known) {
    /** Clients choose their commands by it. */
    static final String REDIS_VERSION = "7.0.0";

    List<Command> all() {
        return List.of(
                new Command("info", -1, Kind.PLAIN, this::info),
                new Command("command", -1, Kind.PLAIN, this::command),
                new Command("keys", 2, Kind.PLAIN, this::keys),
                new Command("cluster", -2, Kind.PLAIN, call -> {
                    throw new Refusal("ERR This instance has cluster support disabled");
                }));
    }

    private void info(Call call) {
        List<String> wanted = call.words().texts(call.words().left()).stream()
                .map(section -> section.toLowerCase(Locale.ROOT))
                .toList();
        boolean wantsAll = wanted.isEmpty() || !Collections.disjoint(wanted, List.of("all", "default", "everything"));
        List<List<String>> sections = List.of(
                List.of(
                        "# Server",
                        "redis_version:" + REDIS_VERSION,
                        "server_name:staffa",
                        "redis_mode:" + (standing.isClustered() ? "cluster" : "standalone")),
                List.of("# Persistence", "loading:0"),
                // Lettuce passes over a replica whose offset is 0, as one that has no data yet.
                List.of("# Replication", "role:" + (standing.isPrimary() ? "master" : "slave"), "master_repl_offset:1"),
                List.of("# Cluster", "cluster_enabled:" + (standing.isClustered() ? 1 : 0)));
        call.reply()
                .text(sections.stream()
                        .filter(lines -> wantsAll
                                || wanted.contains(lines.get(0).substring(2).toLowerCase(Locale.ROOT)))
                        .map(lines -> String.join("\r\n", lines) + "\r\n")
                        .collect(Collectors.joining("\r\n")));
    }

    private void command(Call call) {
        Words words = call.words();
        Reply reply = call.reply();
        String action = words.hasNext() ? words.keyword() : "INFO";
        switch (action) {
            case "COUNT" -> reply.integer(known.size());
            case "DOCS" -> reply.map(0);
            case "INFO" -> {
                List<String> names = words.hasNext()
                        ? words.texts(words.left())
                        : known.stream().map(Command::name).toList();
                reply.array(names.size());
                names.forEach(name -> known.stream()
                        .filter(command -> command.name().equalsIgnoreCase(name))
                        .findFirst()
                        .ifPresentOrElse(command -> describe(command, reply), reply::nil));
            }
            default -> throw new Refusal("ERR unknown subcommand " + Refusal.quote(action));
        }
    }

    /** Cluster clients learn from this where a request has its keys, and whether a replica may take it. */
    private static void describe(Command command, Reply reply) {
        int firstKey = command.reads() ? 1 : 0;
        reply.array(10).text(command.name()).integer(command.arity());
        reply.set(1).status(command.reads() ? "readonly" : "fast");
        reply.integer(firstKey)
                .integer(command.kind() == Kind.READ_EACH ? -1 : firstKey)
                .integer(firstKey);
        reply.set(0).set(0).set(0).set(0);
    }

    private void keys(Call call) {
        if (!call.words().text().equals("*")) {
            throw new Refusal("ERR KEYS takes only *, and lists the tables");
        }
        List<ServedTable> all = tables.all();
        call.reply().array(all.size());
        all.forEach(table -> call.reply().text(table.source().name()));
    }
}
