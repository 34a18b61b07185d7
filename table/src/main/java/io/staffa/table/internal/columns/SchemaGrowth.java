package io.staffa.table.internal.columns;

import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.value.InputColumn;
import io.staffa.format.internal.value.SchemaUnion;
import io.staffa.format.internal.value.StoredValues;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What an append does to a table's schema: it may add columns and widen types, and nothing else. */
public final class SchemaGrowth {
    private SchemaGrowth() {}

    /** Returns the schema after an append. */
    public static Schema of(Schema table, Schema rows, String location) {
        Schema grown = ofUpsert(table, rows, location);
        for (Field field : table.fields()) {
            if (!field.nullable() && rows.find(List.of(field.name())) < 0) {
                throw new StaffaException(
                        "Column \"" + field.name() + "\" of " + location + " is NOT NULL, and the new rows lack it");
            }
        }
        return grown;
    }

    /** Returns the schema after an upsert, whose rows may lack any column, as the old rows have it. */
    public static Schema ofUpsert(Schema table, Schema rows, String location) {
        if (rows.fields().stream().allMatch(field -> table.find(List.of(field.name())) < 0)) {
            throw new StaffaException("The new rows have no column in common with " + location + ". They have "
                    + StoredValues.show(rows.names()) + ", and it has " + StoredValues.show(table.names())
                    + ". Give their columns its names");
        }
        Schema union = SchemaUnion.of(
                List.of(InputColumn.allOf(location, table), InputColumn.allOf("the new rows", rows)),
                (path, old, given) -> new StaffaException("Column \"" + path + "\" is " + old.type() + " in "
                        + old.source() + ", but " + given.type() + " in " + given.source()
                        + ", and no type holds both. Give them the table's type"));
        // The table's columns come first, and stay NOT NULL.
        List<Field> fields = new ArrayList<>(union.fields());
        for (int i = 0; i < table.size(); i++) {
            fields.set(
                    i,
                    new Field(
                            fields.get(i).name(),
                            fields.get(i).type(),
                            table.field(i).nullable()));
        }
        Schema grown = Schema.of(fields);
        for (Field field : grown.fields()) {
            // The log and the layouts know struct fields by name, so no column may take one's.
            if (Stream.of(table, rows)
                    .anyMatch(side -> side.contains(field.name()) && side.positionOf(field.name()) >= side.size())) {
                throw new StaffaException("\"" + field.name() + "\" would be both a column and a struct field of "
                        + location + ". Rename one");
            }
        }
        return grown;
    }
}
