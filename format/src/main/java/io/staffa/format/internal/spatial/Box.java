package io.staffa.format.internal.spatial;

import io.staffa.format.ColumnVector;
import io.staffa.format.GeometryVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.stats.Level;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.value.FloatCodes;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** A box with its edges, which does not cross the antimeridian. */
public record Box(double west, double south, double east, double north) {
    public static Box of(Envelope envelope) {
        return new Box(envelope.getMinX(), envelope.getMinY(), envelope.getMaxX(), envelope.getMaxY());
    }

    /** Returns the box of a row that has a shape. */
    public static Box of(GeometryVector shapes, int row) {
        return new Box(shapes.x(row), shapes.y(row), shapes.xMax(row), shapes.yMax(row));
    }

    /**
     * Returns the box of a geometry column in one unit of an index level, or null if no row there has a shape.
     *
     * @param x the position of the column's first part
     * @param pointsOnly whether the unit is known to hold only points, which saves loading two statistics
     */
    public static @Nullable Box of(Level level, int x, int unit, boolean pointsOnly) {
        Statistics xs = level.require(x);
        if (xs.isAllNull(unit)) {
            return null;
        }
        Statistics ys = level.require(x + GeometryVector.Y);
        double east = at(xs.maxes(), unit);
        double north = at(ys.maxes(), unit);
        if (!pointsOnly && !level.require(x + GeometryVector.X_MAX).isAllNull(unit)) {
            east = Math.max(east, at(level.require(x + GeometryVector.X_MAX).maxes(), unit));
            north = Math.max(north, at(level.require(x + GeometryVector.Y_MAX).maxes(), unit));
        }
        return new Box(at(xs.mins(), unit), at(ys.mins(), unit), east, north);
    }

    public boolean intersects(Box other) {
        return west <= other.east && other.west <= east && south <= other.north && other.south <= north;
    }

    public boolean covers(Box other) {
        return west <= other.west && other.east <= east && south <= other.south && other.north <= north;
    }

    public boolean covers(double x, double y) {
        return west <= x && x <= east && south <= y && y <= north;
    }

    public Envelope toEnvelope() {
        return new Envelope(west, east, south, north);
    }

    private static double at(ColumnVector bounds, int unit) {
        return FloatCodes.toDouble(((LongVector) bounds).longAt(unit));
    }
}
