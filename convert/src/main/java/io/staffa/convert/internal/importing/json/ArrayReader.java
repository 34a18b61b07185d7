package io.staffa.convert.internal.importing.json;

import com.fasterxml.jackson.core.JsonToken;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.ListVector;
import java.io.IOException;

/** Reads an array as an ARRAY. */
final class ArrayReader extends ValueReader {
    private final ValueReader elements;

    ArrayReader(Field field, ValueReader elements) {
        super(field);
        this.elements = elements;
    }

    @Override
    void readPresent(JsonTokens json, ColumnVector vector) throws IOException {
        require(JsonToken.START_ARRAY, json);
        ListVector list = (ListVector) vector;
        int length = 0;
        for (; json.next() != JsonToken.END_ARRAY; length++) {
            json.countElement(list);
            elements.read(json, list.elements());
        }
        list.appendList(length);
    }
}
