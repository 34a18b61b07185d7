package io.staffa.spark.internal.types;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.util.List;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Shows batches to Spark under its columns. A narrower column is widened, and one that is not stored is NULL. */
public final class SparkBatches {
    private final StructType columns;
    private final List<Field> wanted;

    /** Takes the columns that Spark asks for, which may be none, and those that are stored. */
    public SparkBatches(StructType columns, Schema stored) {
        this.columns = columns;
        this.wanted = columns.isEmpty()
                ? List.of()
                : StaffaTypes.schemaOf(columns, stored).fields();
        for (Field field : wanted) {
            int position = stored.find(List.of(field.name()));
            if (position >= 0 && !stored.field(position).type().widensTo(field.type())) {
                throw new StaffaException("Column \"" + field.name() + "\" is stored as "
                        + stored.field(position).type() + ", which cannot be read as "
                        + columns.apply(field.name()).dataType().sql()
                        + ". Declare the stored type, or load the table again");
            }
        }
    }

    /** Returns the columns to select, of which there may be none. */
    public List<Field> storedIn(Schema stored) {
        return wanted.stream()
                .filter(field -> stored.find(List.of(field.name())) >= 0)
                .toList();
    }

    public ColumnarBatch view(Batch rows) {
        return view(rows, rows.rowCount());
    }

    /** Returns so many rows, of which no column is stored. */
    public ColumnarBatch nulls(int rowCount) {
        return view(null, rowCount);
    }

    private ColumnarBatch view(@Nullable Batch rows, int rowCount) {
        var views = new org.apache.spark.sql.vectorized.ColumnVector[wanted.size()];
        for (int i = 0; i < views.length; i++) {
            Field field = wanted.get(i);
            int position = rows == null ? -1 : rows.schema().find(List.of(field.name()));
            ColumnVector values = rows == null || position < 0
                    ? ColumnVector.nulls(field.type(), rowCount)
                    : rows.column(position).widenedTo(field.type());

            try {
                views[i] = VectorView.of(values, columns.fields()[i].dataType());
            } catch (StaffaException e) {
                throw new StaffaException("Column \"" + field.name() + "\": " + e.getMessage(), e);
            }
        }
        return new ColumnarBatch(views, rowCount);
    }
}
