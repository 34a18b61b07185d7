package io.staffa.tools.internal.sql;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.GeometryVector;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scan's rows, with the columns of a select list. */
final class SelectedRows implements Result {
    /** The column at a position of the scan, or a function of it. */
    record Column(String heading, int position, @Nullable ShapeFunction function) {}

    private final Result scanned;
    private final List<Column> columns;
    private final Schema schema;

    SelectedRows(Result scanned, List<Column> columns) {
        this.scanned = scanned;
        this.columns = columns;
        this.schema = Schema.of(columns.stream().map(this::fieldOf).toList());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Batch nextBatch() {
        Batch rows = scanned.nextBatch();
        if (rows == null) {
            return null;
        }
        List<ColumnVector> vectors = new ArrayList<>();
        for (Column column : columns) {
            ColumnVector stored = rows.column(column.position);
            vectors.add(column.function == null ? stored : apply(column.function, (GeometryVector) stored));
        }
        return new Batch(schema, vectors);
    }

    @Override
    public ScanStats stats() {
        return scanned.stats();
    }

    @Override
    public void close() {
        scanned.close();
    }

    private Field fieldOf(Column column) {
        Field stored = scanned.schema().field(column.position);
        return column.function == null
                ? new Field(column.heading, stored.type(), stored.nullable())
                : Field.of(column.heading, column.function.type());
    }

    private static ColumnVector apply(ShapeFunction function, GeometryVector shapes) {
        ColumnVector values = ColumnVector.of(function.type());
        for (int row = 0; row < shapes.size(); row++) {
            values.append(function.value(shapes, row));
        }
        return values;
    }
}
