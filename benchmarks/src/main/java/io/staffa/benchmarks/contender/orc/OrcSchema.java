package io.staffa.benchmarks.contender.orc;

import io.staffa.benchmarks.data.Column;
import org.apache.orc.TypeDescription;

/** The table's columns as ORC types. */
final class OrcSchema {
    static final TypeDescription LINE_ITEM = schema();

    private OrcSchema() {}

    private static TypeDescription schema() {
        TypeDescription struct = TypeDescription.createStruct();
        for (Column column : Column.ALL) {
            struct.addField(
                    column.columnName(),
                    TypeDescription.fromString(
                            switch (column.type()) {
                                case INT64 -> "bigint";
                                case INT32 -> "int";
                                case DECIMAL -> "decimal(15,2)";
                                case DATE -> "date";
                                case STRING -> "string";
                            }));
        }
        return struct;
    }
}
