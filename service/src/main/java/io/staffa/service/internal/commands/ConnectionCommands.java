package io.staffa.service.internal.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.service.internal.commands.Command.Kind;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.resp.Reply;
import io.staffa.service.internal.resp.Words;
import java.security.MessageDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands by which a client sets its connection up. */
final class ConnectionCommands {
    private static final int MOST_NAME_CHARACTERS = 256;

    private final Standing standing;
    private final @Nullable String password;

    ConnectionCommands(Standing standing, @Nullable String password) {
        this.standing = standing;
        this.password = password;
    }

    List<Command> all() {
        return List.of(
                new Command("hello", -1, Kind.GREETING, this::hello),
                new Command("auth", -2, Kind.GREETING, this::auth),
                new Command("quit", -1, Kind.GREETING, call -> {
                    call.client.isLeaving = true;
                    call.reply().ok();
                }),
                new Command("ping", -1, Kind.PLAIN, ConnectionCommands::ping),
                new Command(
                        "echo",
                        2,
                        Kind.PLAIN,
                        call -> call.reply().text(call.words().bytes())),
                new Command("select", 2, Kind.PLAIN, ConnectionCommands::select),
                new Command("client", -2, Kind.PLAIN, ConnectionCommands::client),
                // Every node answers for every table, so there is no mode to switch.
                new Command("readonly", 1, Kind.PLAIN, call -> call.reply().ok()),
                new Command("readwrite", 1, Kind.PLAIN, call -> call.reply().ok()));
    }

    private void hello(Call call) {
        Words words = call.words();
        long protocol = words.hasNext() ? words.integer() : call.reply().protocol();
        if (protocol != 2 && protocol != 3) {
            throw new Refusal("NOPROTO unsupported protocol version");
        }
        String name = call.client.name;
        while (words.hasNext()) {
            switch (words.keyword()) {
                case "AUTH" -> authenticate(call.client, words.text(), words.bytes());
                case "SETNAME" -> name = checkedName(words.text());
                default -> throw Refusal.syntax("expected AUTH or SETNAME, not " + words.quotedLast());
            }
        }
        if (!call.client.isAuthenticated) {
            throw new Refusal(
                    "NOAUTH HELLO must be called with the client already authenticated, or with its AUTH option");
        }
        call.client.name = name;
        Reply reply = call.reply();
        reply.speak((int) protocol);
        reply.map(7).text("server").text("staffa").text("version").text(ServerCommands.REDIS_VERSION);
        reply.text("proto").integer(protocol).text("id").integer(call.client.id);
        reply.text("mode").text(standing.isClustered() ? "cluster" : "standalone");
        reply.text("role").text(standing.isPrimary() ? "master" : "replica");
        reply.text("modules").array(0);
    }

    private void auth(Call call) {
        Words words = call.words();
        if (password == null && words.left() == 1) {
            throw new Refusal("ERR AUTH <password> called without any password configured for the default user");
        }
        String user = words.left() > 1 ? words.text() : "default";
        byte[] given = words.bytes();
        words.requireEnd();
        authenticate(call.client, user, given);
        call.reply().ok();
    }

    private void authenticate(Client client, String user, byte[] given) {
        if (!user.equals("default") || (password != null && !MessageDigest.isEqual(given, password.getBytes(UTF_8)))) {
            throw new Refusal("WRONGPASS invalid username-password pair or user is disabled.");
        }
        client.isAuthenticated = true;
    }

    private static void ping(Call call) {
        byte[] message = call.words().hasNext() ? call.words().bytes() : null;
        call.words().requireEnd();
        if (call.reply().protocol() == 2 && !call.client.subscriptions.isEmpty()) {
            call.reply().array(2).text("pong").text(message == null ? new byte[0] : message);
        } else if (message == null) {
            call.reply().status("PONG");
        } else {
            call.reply().text(message);
        }
    }

    private static void select(Call call) {
        if (call.words().integer() != 0) {
            throw new Refusal("ERR DB index is out of range");
        }
        call.reply().ok();
    }

    private static void client(Call call) {
        String action = call.words().keyword();
        switch (action) {
            case "ID" -> call.reply().integer(call.client.id);
            case "GETNAME" -> call.reply().text(call.client.name);
            case "SETNAME" -> {
                call.client.name = checkedName(call.words().text());
                call.reply().ok();
            }
            // It names the client's library, which only a list of clients would show.
            case "SETINFO" -> call.reply().ok();
            default -> throw new Refusal("ERR unknown subcommand " + Refusal.quote(action));
        }
    }

    private static String checkedName(String name) {
        if (name.length() > MOST_NAME_CHARACTERS || !name.matches("[!-~]*")) {
            throw new Refusal("ERR Client names cannot contain spaces, newlines or special characters.");
        }
        return name;
    }
}
