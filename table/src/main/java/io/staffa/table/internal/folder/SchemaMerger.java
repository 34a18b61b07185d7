package io.staffa.table.internal.folder;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.value.Widening;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Makes one schema of many files', matching columns by name. */
final class SchemaMerger {
    private record Column(Field field, String setBy, int files) {}

    private final Map<String, Column> columns = new LinkedHashMap<>();
    private int files;

    void add(Schema schema, String location) {
        files++;
        for (Field field : schema.fields()) {
            columns.merge(field.name().toLowerCase(Locale.ROOT), new Column(field, location, 1), SchemaMerger::merge);
        }
    }

    Schema with(List<Field> partitionColumns) {
        for (Field partition : partitionColumns) {
            Column clash = columns.get(partition.name().toLowerCase(Locale.ROOT));
            if (clash != null) {
                throw new StaffaException("\"" + partition.name()
                        + "\" is both a partition folder's key and a column of " + clash.setBy + ". Rename one");
            }
        }
        Stream<Field> stored = columns.values().stream()
                .map(column -> new Field(
                        column.field.name(), column.field.type(), column.field.nullable() || column.files < files));
        return Schema.of(Stream.concat(stored, partitionColumns.stream()).toList());
    }

    private static Column merge(Column known, Column next) {
        DataType type = Widening.common(known.field.type(), next.field.type());
        if (type == null) {
            throw new StaffaException("Column \"" + known.field.name() + "\" is " + known.field.type() + " as of "
                    + known.setBy + ", but " + next.field.type() + " in " + next.setBy
                    + ", and no type holds both. Write one of them again with the other's type");
        }
        Field field = new Field(known.field.name(), type, known.field.nullable() || next.field.nullable());
        return new Column(field, type.equals(known.field.type()) ? known.setBy : next.setBy, known.files + 1);
    }
}
