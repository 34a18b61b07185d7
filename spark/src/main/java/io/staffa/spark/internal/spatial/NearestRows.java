package io.staffa.spark.internal.spatial;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.table.internal.join.JoinRule;
import io.staffa.table.internal.join.PairColumns;
import io.staffa.table.internal.query.CatalogTable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** The rows nearest to a place. Spark ranks them, after a table's own search has bounded what is read. */
public final class NearestRows {
    private NearestRows() {}

    public static Dataset<Row> of(
            Dataset<Row> frame, String column, double longitude, double latitude, JoinRule.Nearest rule) {
        String distance = PairColumns.DISTANCE.name();
        if (Arrays.stream(frame.columns()).anyMatch(distance::equalsIgnoreCase)) {
            throw new StaffaException("The rows already have a column " + distance + ". Rename or drop it");
        }
        ShapeColumn shapes = ShapeColumn.of(frame, column);
        var unused =
                Nearness.bind(Schema.of(List.of(shapes.field())), shapes.field().name(), longitude, latitude);
        PlainScan plain = PlainScan.of(frame, shapes.positionIn(frame));
        Dataset<Row> near = frame;
        int most = rule.k();
        if (plain != null) {
            try (CatalogTable table = plain.table().open()) {
                Filter reach = rule.reach(plain.on(table).bind("searched"), longitude, latitude);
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
