package io.staffa.spark.internal.spatial;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.spark.internal.shapes.ShapeColumn;
import io.staffa.spark.internal.shapes.ShapeFunctions;
import io.staffa.table.SpatialJoin;
import io.staffa.table.Table;
import java.util.Arrays;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** The rows nearest to a place. Spark ranks them, after a table's own search has bounded what is read. */
public final class NearestRows {
    private NearestRows() {}

    public static Dataset<Row> of(Dataset<Row> frame, String column, double longitude, double latitude, int k) {
        if (k < 1) {
            throw new StaffaException("A search needs 1 nearest row or more, not " + k);
        }
        String distance = SpatialJoin.DISTANCE_COLUMN;
        if (Arrays.stream(frame.columns()).anyMatch(distance::equalsIgnoreCase)) {
            throw new StaffaException("The rows already have a column " + distance + ". Rename or drop it");
        }
        ShapeColumn shapes = ShapeColumn.of(frame, column);
        // Refuses a place or a column that has no distances in metres.
        var unused = Filter.withinMetres(shapes.field().name(), longitude, latitude, 0)
                .columnsIn(Schema.of(shapes.field()));
        PlainScan plain = PlainScan.of(frame, shapes.positionIn(frame));
        Dataset<Row> near = frame;
        int most = k;
        if (plain != null) {
            try (Table table = plain.table().open()) {
                Filter reach = plain.on(table).filterOfNearest(longitude, latitude, k);
                near = plain.narrowed(reach, "nearest " + most + " to (" + longitude + ", " + latitude + ")");
                // Spark makes room for as many rows as its limit.
                most = (int) Math.min(most, table.rowCount());
            }
        }
        return near.withColumn(distance, ShapeFunctions.metresFrom(ShapeColumn.of(near, column), longitude, latitude))
                .orderBy(functions.col(distance), functions.monotonically_increasing_id())
                .limit(most)
                .where(functions.col(distance).lt(Double.POSITIVE_INFINITY));
    }
}
