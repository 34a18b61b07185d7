package io.staffa.convert.internal.importing.json;

import com.fasterxml.jackson.core.JsonToken;
import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.importing.text.Spelling;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.StaffaException;
import java.io.IOException;

/** Reads JSON values into vectors of one type. */
abstract class ValueReader {
    final Field field;

    ValueReader(Field field) {
        this.field = field;
    }

    /** Returns the reader of a type that the user gave. */
    static ValueReader declared(Field field, Spelling spelling) {
        DataType type = field.type();
        return switch (type.kind()) {
            case ARRAY -> new ArrayReader(field, declared(Field.of(field.name(), type.elementType()), spelling));
            case MAP ->
                new MapReader(
                        field,
                        declared(Field.required(field.name(), type.keyType()), spelling),
                        declared(Field.of(field.name(), type.valueType()), spelling));
            case STRUCT -> new StructReader(field, MemberReaders.declared(type.fields(), spelling));
            case GEOMETRY -> new GeometryReader(field);
            default -> ScalarReader.of(field, spelling);
        };
    }

    /** Adds the value that starts at the current token, and stops at its last. */
    final void read(JsonTokens json, ColumnVector vector) throws IOException {
        if (json.current() == JsonToken.VALUE_NULL) {
            appendNull(vector);
        } else {
            readPresent(json, vector);
        }
    }

    final void appendNull(ColumnVector vector) {
        if (!field.nullable()) {
            throw new StaffaException("\"" + field.name() + "\" has no value, but is NOT NULL");
        }
        vector.appendNull();
    }

    final void require(JsonToken start, JsonTokens json) throws IOException {
        if (json.current() != start) {
            throw Messages.doesNotFit(json.text().toString(), field.type());
        }
    }

    abstract void readPresent(JsonTokens json, ColumnVector vector) throws IOException;
}
