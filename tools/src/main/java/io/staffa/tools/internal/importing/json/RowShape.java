package io.staffa.tools.internal.importing.json;

import com.fasterxml.jackson.core.JsonToken;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.source.DeclaredColumns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows' own keys, which become the columns. */
final class RowShape {
    private static final int MAX_COLUMNS = 20_000;

    private final Inference inference;
    private final DeclaredColumns declared;
    private final Map<String, Column> columns = new LinkedHashMap<>();

    /** A declared column's shape is shown no values. */
    private record Column(Shape shape, @Nullable Field declaration) {}

    RowShape(Inference inference, DeclaredColumns declared) {
        this.inference = inference;
        this.declared = declared;
    }

    void add(JsonTokens json) throws IOException {
        while (json.next() != JsonToken.END_OBJECT) {
            Column column = columns.computeIfAbsent(json.key(), this::newColumn);
            json.next();
            if (column.declaration() == null) {
                column.shape().add(json);
            } else {
                json.skipValue();
            }
        }
    }

    /** Returns the readers of the columns. The input's name is for a message. */
    MemberReaders settle(String input) {
        Schema given = declared.schema();
        if (columns.isEmpty()) {
            Schema known = given == null ? declared.table() : given;
            if (known == null) {
                throw new StaffaException(input + " has no keys to make columns of. Give them with --schema");
            }
            return MemberReaders.declared(known, inference.spelling);
        }
        List<String> keys = List.copyOf(columns.keySet());
        List<ValueReader> readers = new ArrayList<>();
        KeyNames.of(keys, "", inference.notes).forEach((key, name) -> readers.add(reader(key, name)));
        MemberReaders members = new MemberReaders(keys, readers);
        declared.requireIn(members.schema());
        for (String name : given == null ? List.<String>of() : given.names()) {
            if (keys.stream().noneMatch(name::equalsIgnoreCase)) {
                throw new StaffaException(
                        "--schema: no row has the key \"" + name + "\". Declare whole columns, by their keys");
            }
        }
        return members;
    }

    private ValueReader reader(String key, String name) {
        Column column = Objects.requireNonNull(columns.get(key));
        Field field = column.declaration();
        return field == null
                ? column.shape().settle(name, name)
                : ValueReader.declared(new Field(name, field.type(), field.nullable()), inference.spelling);
    }

    private Column newColumn(String key) {
        if (columns.size() == MAX_COLUMNS) {
            throw new StaffaException("the rows have over " + MAX_COLUMNS
                    + " different keys. Wrap each row as in {\"values\": {...}}, which makes one MAP column");
        }
        JsonTokens.requireUnicode(key);
        return new Column(new Shape(inference), declared.find(key));
    }
}
