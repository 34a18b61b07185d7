package io.staffa.convert.internal.importing.json;

import com.fasterxml.jackson.core.JsonToken;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.StructVector;
import java.io.IOException;

/** Reads an object as a STRUCT. */
final class StructReader extends ValueReader {
    private final MemberReaders members;

    StructReader(Field field, MemberReaders members) {
        super(field);
        this.members = members;
    }

    @Override
    void readPresent(JsonTokens json, ColumnVector vector) throws IOException {
        require(JsonToken.START_OBJECT, json);
        members.read(json, ((StructVector) vector).fields());
        vector.grow(1);
    }
}
