package io.staffa.service.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.staffa.format.Field;
import io.staffa.service.internal.commands.Client;
import io.staffa.service.internal.commands.Commands;
import io.staffa.service.internal.commands.Standing;
import io.staffa.service.internal.commands.Subscriptions;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.tables.ServedTables;
import io.staffa.service.internal.tables.View;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the page's form into a GEOSEARCH, and runs it as a client would, so what the page shows is what a client gets. */
public final class TrialSearch {
    static final int MOST_ROWS = 500;

    private static final int MOST_COLUMNS = 6;
    private static final int MOST_SHOWN_CHARACTERS = 100;

    private final Commands commands;

    TrialSearch(ServedTables tables, Duration timeLimit, Commands.Observer observer) {
        // HTTP has asked for the password, and any node can answer for any of its tables.
        commands = new Commands(tables, new Subscriptions(), Standing.ALONE, null, timeLimit, observer);
    }

    /** Returns the columns that the page can show and filter by. */
    public static List<String> plainColumnsOf(View view) {
        return view.table().schema().fields().stream()
                .filter(field -> !field.type().kind().isNested())
                .map(Field::name)
                .toList();
    }

    /** Returns the command, and either its error or its rows, each of which is a member, metres, a position and any columns. */
    Map<String, Object> run(View view, Map<String, String> form) {
        List<String> key = view.members().columns();
        List<String> columns = plainColumnsOf(view).stream()
                .filter(column -> !key.contains(column))
                .limit(MOST_COLUMNS)
                .toList();
        List<String> words = wordsOf(form, columns);
        Map<String, Object> answer = new HashMap<>(
                Map.of("command", words, "key", String.join(", ", key), "columns", columns, "mostRows", MOST_ROWS));
        Client client = commands.connect((table, version) -> {});
        long start = System.nanoTime();
        commands.runPatiently(
                client, words.stream().map(word -> word.getBytes(UTF_8)).toList(), start);
        answer.put("seconds", (System.nanoTime() - start) / 1e9);
        commands.disconnect(client);
        ByteBuf reply = client.reply().take(UnpooledByteBufAllocator.DEFAULT);
        try {
            answer.put(reply.getByte(0) == '-' ? "error" : "rows", requireNonNull(read(reply)));
        } finally {
            reply.release();
        }
        return answer;
    }

    private static List<String> wordsOf(Map<String, String> form, List<String> columns) {
        List<String> words = new ArrayList<>(List.of(
                "GEOSEARCH", field(form, "table"), "FROMLONLAT", field(form, "longitude"), field(form, "latitude")));
        String most = Integer.toString(MOST_ROWS);
        words.addAll(
                switch (field(form, "by")) {
                    case "radius" -> List.of("BYRADIUS", field(form, "metres"), "m", "ASC", "COUNT", most);
                    case "nearest" -> List.of("NEAREST", countOf(form), "m");
                    case "containing" -> List.of("CONTAINING", "COUNT", most);
                    default -> throw new Refusal("Search by radius, nearest or containing");
                });
        if (form.containsKey("column")) {
            String operator = field(form, "operator");
            words.addAll(List.of("WHERE", field(form, "column"), operator));
            switch (operator) {
                case "ISNULL", "NOTNULL" -> {}
                case "=", "!=", "<", "<=", ">", ">=", "LIKE" -> words.add(field(form, "value"));
                default -> throw new Refusal("The page has no operator " + Refusal.quote(operator));
            }
        }
        words.addAll(List.of("WITHDIST", "WITHCOORD"));
        if (!columns.isEmpty()) {
            words.addAll(List.of("WITHCOLUMNS", Integer.toString(columns.size())));
            words.addAll(columns);
        }
        return words;
    }

    private static String countOf(Map<String, String> form) {
        String count = field(form, "count");
        if (!count.matches("\\d{1,9}") || Integer.parseInt(count) > MOST_ROWS) {
            throw new Refusal("The page finds 1 to " + MOST_ROWS + " nearest");
        }
        return count;
    }

    private static String field(Map<String, String> form, String name) {
        String value = form.get(name);
        if (value == null) {
            throw new Refusal("The search needs its " + name);
        }
        return value;
    }

    /** Reads the parts of RESP2 that a search's reply has: arrays, text and errors. Long text is cut short. */
    private static @Nullable Object read(ByteBuf reply) {
        byte mark = reply.readByte();
        String line =
                reply.readCharSequence(reply.bytesBefore((byte) '\r'), UTF_8).toString();
        reply.skipBytes(2);
        if (mark == '-') {
            return line;
        }
        int size = Integer.parseInt(line);
        if (size < 0) {
            return null;
        }
        if (mark == '*') {
            List<@Nullable Object> items = new ArrayList<>(size);
            while (items.size() < size) {
                items.add(read(reply));
            }
            return items;
        }
        String text = reply.readCharSequence(size, UTF_8).toString();
        reply.skipBytes(2);
        return text.codePointCount(0, text.length()) > MOST_SHOWN_CHARACTERS
                ? text.substring(0, text.offsetByCodePoints(0, MOST_SHOWN_CHARACTERS)) + "…"
                : text;
    }
}
