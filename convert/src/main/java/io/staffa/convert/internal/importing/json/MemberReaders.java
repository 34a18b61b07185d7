package io.staffa.convert.internal.importing.json;

import com.fasterxml.jackson.core.JsonToken;
import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.importing.text.Spelling;
import io.staffa.format.ColumnVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads an object's members into the columns of a row, or the fields of a struct. */
final class MemberReaders {
    private final Schema schema;
    private final List<ValueReader> readers;
    private final Map<String, Integer> positions = new HashMap<>();

    /** Takes each key as the input spells it, and its reader. */
    MemberReaders(List<String> keys, List<ValueReader> readers) {
        this.schema = Schema.of(readers.stream().map(reader -> reader.field).toList());
        this.readers = readers;
        keys.forEach(key -> positions.put(key, positions.size()));
    }

    static MemberReaders declared(Schema fields, Spelling spelling) {
        return new MemberReaders(
                fields.names(),
                fields.fields().stream()
                        .map(field -> ValueReader.declared(field, spelling))
                        .toList());
    }

    Schema schema() {
        return schema;
    }

    /** Adds one row to each vector, which is NULL where the object lacks the key. */
    void read(JsonTokens json, List<ColumnVector> vectors) throws IOException {
        int row = vectors.get(0).size();
        int members = 0;
        for (; json.next() != JsonToken.END_OBJECT; members++) {
            int position = positionOf(json.key());
            if (vectors.get(position).size() > row) {
                throw new StaffaException("an object has the key " + Messages.show(json.key())
                        + " twice. Remove one, so that no value is lost");
            }
            json.next();
            readers.get(position).read(json, vectors.get(position));
        }
        for (int position = 0; members < readers.size(); position++) {
            if (vectors.get(position).size() == row) {
                readers.get(position).appendNull(vectors.get(position));
                members++;
            }
        }
    }

    private int positionOf(String key) {
        Integer exact = positions.get(key);
        int position = exact == null ? schema.find(List.of(key)) : exact;
        if (position < 0) {
            throw new StaffaException("the key " + Messages.show(key) + " is not among the fields "
                    + Messages.show(schema.toString()) + ". Add it to Importer.schema");
        }
        return position;
    }
}
