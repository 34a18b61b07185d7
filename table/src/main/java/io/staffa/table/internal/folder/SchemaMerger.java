package io.staffa.table.internal.folder;

import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.value.InputColumn;
import io.staffa.format.internal.value.SchemaUnion;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Makes one schema of many files', matching columns by name. */
final class SchemaMerger {
    private final List<List<InputColumn>> files = new ArrayList<>();
    /** Most files repeat another's schema, and so add nothing. */
    private final Set<Schema> seen = new HashSet<>();

    void add(Schema schema, String location) {
        if (seen.add(schema)) {
            files.add(InputColumn.allOf(location, schema));
        }
    }

    Schema with(List<Field> partitionColumns) {
        Schema stored = SchemaUnion.of(
                files,
                (path, known, next) -> new StaffaException("Column \"" + path + "\" is " + known.type() + " as of "
                        + known.source() + ", but " + next.type() + " in " + next.source()
                        + ", and no type holds both. Write one of them again with the other's type"));
        for (Field partition : partitionColumns) {
            for (InputColumn column : files.stream().flatMap(List::stream).toList()) {
                if (column.field().name().equalsIgnoreCase(partition.name())) {
                    throw new StaffaException(
                            "\"" + partition.name() + "\" is both a partition folder's key and a column of "
                                    + column.source() + ". Rename one");
                }
            }
        }
        return Schema.of(Stream.concat(stored.fields().stream(), partitionColumns.stream())
                .toList());
    }
}
