package io.staffa.convert.internal.importing;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * How a table's columns grew, with struct fields named as an alteration names them.
 *
 * @param retyped each name with its new type
 */
record ColumnChanges(List<String> added, List<String> retyped) {
    static ColumnChanges between(Schema before, Schema after) {
        ColumnChanges changes = new ColumnChanges(new ArrayList<>(), new ArrayList<>());
        changes.compareFields("", before, after);
        return changes;
    }

    private void compareFields(String prefix, Schema before, Schema after) {
        for (Field field : after.fields()) {
            String name = prefix + field.name();
            int position = before.find(List.of(field.name()));
            if (position < 0) {
                added.add(name);
            } else if (!compareInside(name, before.field(position).type(), field.type())) {
                retyped.add(name + " " + field.type());
            }
        }
    }

    /** Returns whether the types are the same, apart from the fields of their structs. */
    private boolean compareInside(String name, DataType before, DataType after) {
        if (before.kind() != after.kind()) {
            return false;
        }
        return switch (after.kind()) {
            case STRUCT -> {
                compareFields(name + ".", before.fields(), after.fields());
                yield true;
            }
            case ARRAY -> compareInside(name, before.elementType(), after.elementType());
            case MAP ->
                compareInside(name, before.valueType(), after.valueType())
                        && before.keyType().equals(after.keyType());
            default -> before.equals(after);
        };
    }
}
