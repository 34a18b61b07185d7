package io.staffa.service.internal.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.service.internal.commands.Command.Kind;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.tables.Selection;
import io.staffa.service.internal.tables.View;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row as the hash {@code table:member}, whose fields are its columns that are not NULL. */
final class RowCommands {
    private RowCommands() {}

    /** What a key names: a table, or one of its rows if there is a member. */
    private record Name(@Nullable View view, byte @Nullable [] member) {
        /** The table may stand in braces, which send a cluster client to its shard. */
        static Name take(Call call) {
            byte[] key = call.words().bytes();
            int colon = 0;
            while (colon < key.length && key[colon] != ':') {
                colon++;
            }
            boolean isRow = colon < key.length;
            int brace = isRow && colon > 1 && key[0] == '{' && key[colon - 1] == '}' ? 1 : 0;
            return new Name(
                    call.view(new String(key, brace, colon - 2 * brace, UTF_8)),
                    isRow ? Arrays.copyOfRange(key, colon + 1, key.length) : null);
        }

        /** Returns null if there is no such row. */
        @Nullable
        Found find(Call call, Function<View, Selection> columns) {
            if (view == null) {
                return null;
            }
            if (member == null) {
                throw new Refusal("WRONGTYPE Operation against a key holding the wrong kind of value");
            }
            Selection selection = columns.apply(view);
            Batch row = view.find(selection, member, call.timeLeft());
            return row == null ? null : new Found(view.table().schema(), selection, row);
        }

        String type(Call call) {
            if (view != null && member == null) {
                return "zset";
            }
            return find(call, View::keys) == null ? "none" : "hash";
        }
    }

    private record Found(Schema table, Selection columns, Batch row) {
        /** Returns null if the field is NULL, or no column. */
        @Nullable
        ColumnVector field(String name) {
            ColumnVector values = table.contains(name) ? row.column(columns.positionOf(name)) : null;
            return values == null || values.isNull(0) ? null : values;
        }
    }

    static List<Command> all() {
        return List.of(
                new Command("hget", 3, Kind.READ, call -> fields(call, false)),
                new Command("hmget", -3, Kind.READ, call -> fields(call, true)),
                new Command("hgetall", 2, Kind.READ, RowCommands::wholeRow),
                new Command("hexists", 3, Kind.READ, RowCommands::hasField),
                new Command("exists", -2, Kind.READ_EACH, RowCommands::exists),
                new Command(
                        "type",
                        2,
                        Kind.READ,
                        call -> call.reply().status(Name.take(call).type(call))));
    }

    private static void fields(Call call, boolean asArray) {
        Name name = Name.take(call);
        List<String> fields = call.words().texts(call.words().left());
        Found found = find(call, name, fields);
        if (asArray) {
            call.reply().array(fields.size());
        }
        for (String field : fields) {
            ColumnVector values = found == null ? null : found.field(field);
            if (values == null) {
                call.reply().nil();
            } else {
                call.reply().value(values, 0);
            }
        }
    }

    private static void hasField(Call call) {
        Name name = Name.take(call);
        String field = call.words().text();
        Found found = find(call, name, List.of(field));
        call.reply().integer(found == null || found.field(field) == null ? 0 : 1);
    }

    private static @Nullable Found find(Call call, Name name, List<String> fields) {
        return name.find(
                call,
                view -> view.select(
                        fields.stream().filter(view.table().schema()::contains).toList()));
    }

    private static void wholeRow(Call call) {
        Found found = Name.take(call).find(call, View::wholeRows);
        if (found == null) {
            call.reply().map(0);
            return;
        }
        Map<String, ColumnVector> fields = new LinkedHashMap<>();
        for (Field column : found.table.fields()) {
            Optional.ofNullable(found.field(column.name())).ifPresent(values -> fields.put(column.name(), values));
        }
        call.reply().map(fields.size());
        fields.forEach((name, values) -> call.reply().text(name).value(values, 0));
    }

    private static void exists(Call call) {
        int count = 0;
        while (call.words().hasNext()) {
            count += Name.take(call).type(call).equals("none") ? 0 : 1;
        }
        call.reply().integer(count);
    }
}
