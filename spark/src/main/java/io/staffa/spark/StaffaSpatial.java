package io.staffa.spark;

import io.staffa.spark.internal.shapes.ShapeColumn;
import io.staffa.spark.internal.shapes.ShapeFunctions;
import io.staffa.spark.internal.spatial.DistributedJoin;
import io.staffa.spark.internal.spatial.NearestRows;
import io.staffa.table.SpatialJoin;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Spatial queries and joins on DataFrames. A shape is a column of WKB, as a GEOMETRY column is read. Longitude comes
 * first, metres are on the sphere, and NULL and empty shapes match nothing.
 *
 * <p>{@link #nearest} and the joins plan when they are called, and keep to the state that their tables had then.
 */
public final class StaffaSpatial {
    private StaffaSpatial() {}

    /** Returns a column of points, which is written as GEOMETRY. It is NULL where either coordinate is. */
    public static Column point(Column longitude, Column latitude) {
        return ShapeFunctions.point(longitude, latitude);
    }

    /** Returns the rows whose shapes touch a box. If its west exceeds its east, it crosses the antimeridian. */
    public static Dataset<Row> box(
            Dataset<Row> rows, String column, double west, double south, double east, double north) {
        return rows.where(ShapeFunctions.inBox(ShapeColumn.of(rows, column), west, south, east, north));
    }

    /** Returns the rows that are no more than some metres from a place. */
    public static Dataset<Row> circle(
            Dataset<Row> rows, String column, double longitude, double latitude, double metres) {
        return rows.where(ShapeFunctions.withinMetres(ShapeColumn.of(rows, column), longitude, latitude, metres));
    }

    /**
     * Returns the {@code k} rows nearest to a place, nearest first, with a last column {@code distance_metres}. A tie
     * goes to the earlier row.
     */
    public static Dataset<Row> nearest(Dataset<Row> rows, String column, double longitude, double latitude, int k) {
        return NearestRows.of(rows, column, longitude, latitude, k);
    }

    /**
     * Pairs rows that are no more than some metres apart. A pair has the left's columns, the right's, and {@code
     * distance_metres}; names that clash start with {@code left_} or {@code right_}. One side must hold only points.
     *
     * @param left any DataFrame
     * @param right one that is read from Staffa, and at most filtered, with columns picked or renamed
     */
    public static Dataset<Row> distanceJoin(
            Dataset<Row> left, String leftColumn, Dataset<Row> right, String rightColumn, double metres) {
        return DistributedJoin.of(
                left, leftColumn, right, rightColumn, (from, to) -> SpatialJoin.withinMetres(from, to, metres));
    }

    /**
     * As {@link #distanceJoin}, but pairs each left row with its {@code k} nearest on the right. A tie goes to the row
     * that the right's table has first.
     */
    public static Dataset<Row> nearestJoin(
            Dataset<Row> left, String leftColumn, Dataset<Row> right, String rightColumn, int k) {
        return DistributedJoin.of(left, leftColumn, right, rightColumn, (from, to) -> SpatialJoin.nearest(from, to, k));
    }
}
