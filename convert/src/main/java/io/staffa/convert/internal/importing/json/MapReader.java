package io.staffa.convert.internal.importing.json;

import com.fasterxml.jackson.core.JsonToken;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.ListVector;
import io.staffa.format.StructVector;
import io.staffa.format.internal.value.MapKeys;
import java.io.IOException;

/** Reads an object as a MAP. A key of a nested type is itself JSON text. */
final class MapReader extends ValueReader {
    private final ValueReader keys;
    private final ValueReader values;

    MapReader(Field field, ValueReader keys, ValueReader values) {
        super(field);
        this.keys = keys;
        this.values = values;
    }

    @Override
    void readPresent(JsonTokens json, ColumnVector vector) throws IOException {
        require(JsonToken.START_OBJECT, json);
        ListVector map = (ListVector) vector;
        StructVector entries = (StructVector) map.elements();
        int length = 0;
        for (; json.next() != JsonToken.END_OBJECT; length++) {
            json.countElement(map);
            if (keys instanceof ScalarReader) {
                keys.read(json, entries.fields().get(0));
            } else {
                JsonValueParser.read(json.key(), keys, entries.fields().get(0));
            }
            json.next();
            values.read(json, entries.fields().get(1));
            entries.grow(1);
        }
        map.appendList(length);
        MapKeys.requireDistinct(map, map.size() - 1);
    }
}
