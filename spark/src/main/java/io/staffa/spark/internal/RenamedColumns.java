package io.staffa.spark.internal;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.spark.internal.types.SparkTypes;
import io.staffa.spark.internal.types.StaffaTypes;
import java.util.List;

/** Spark renames a column in its catalog without asking the source, where the new name would read as NULL. */
final class RenamedColumns {
    private RenamedColumns() {}

    /** Fails if a declared column is not stored, while a stored one that suits its type is not declared. */
    static void refuse(Schema declared, Schema stored, String table) {
        for (Field column : declared.fields()) {
            int position = stored.find(List.of(column.name()));
            if (position >= 0) {
                refuseWithin(column.type(), stored.field(position).type(), table);
                continue;
            }
            for (Field old : stored.fields()) {
                if (declared.find(List.of(old.name())) < 0 && isAlike(old.type(), column.type())) {
                    throw new StaffaException("Spark's catalog has a column \"" + column.name() + "\" where " + table
                            + " has \"" + old.name() + "\". Staffa matches columns by name, and cannot rename one."
                            + " Rename it back, or if they are two columns, declare \"" + old.name() + "\" too");
                }
            }
        }
    }

    /** Spark may know a geometry as bytes, and a time in another unit. */
    private static boolean isAlike(DataType stored, DataType declared) {
        return stored.widensTo(declared) || StaffaTypes.fits(SparkTypes.DEFAULTS.typeOf(declared), stored);
    }

    private static void refuseWithin(DataType declared, DataType stored, String table) {
        if (declared.kind() != stored.kind()) {
            return;
        }
        if (stored.kind() == TypeKind.STRUCT) {
            refuse(declared.fields(), stored.fields(), table);
        } else if (stored.kind() == TypeKind.ARRAY || stored.kind() == TypeKind.MAP) {
            refuseWithin(declared.elementType(), stored.elementType(), table);
        }
    }
}
