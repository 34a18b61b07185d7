package io.staffa.service.internal.geo;

import io.staffa.format.Geohash;
import io.staffa.format.Geometries;
import io.staffa.format.GeometryVector;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Point;

/** A place on the Earth, in degrees. */
public record Position(double longitude, double latitude) {
    /** Redis's scores cover the latitudes of a web map. */
    private static final double MOST_SCORED_LATITUDE = 85.05112878;

    private static final int SCORE_BITS = 26;
    private static final int GEOHASH_LETTERS = 10;

    /** Returns a point's position or another shape's centroid, or null for a row without a shape. */
    public static @Nullable Position of(GeometryVector shapes, int row) {
        if (shapes.isNull(row) || !shapes.hasShape(row)) {
            return null;
        }
        if (shapes.isPoint(row)) {
            return new Position(shapes.x(row), shapes.y(row));
        }
        Point centre = shapes.geometryAt(row).getCentroid();
        // Adding zero turns the -0.0 of a symmetric shape into 0.0.
        return new Position(centre.getX() + 0.0, centre.getY() + 0.0);
    }

    public double metresTo(Position other) {
        return Geometries.distanceSphere(longitude, latitude, other.longitude, other.latitude);
    }

    /** Redis has too few bits for an eleventh letter, and always gives 0 for it. */
    public String geohash() {
        return Geohash.encode(longitude, latitude, GEOHASH_LETTERS) + "0";
    }

    /** Returns the score that Redis gives it in a sorted set. */
    public long score() {
        long x = cellOf(longitude, 180);
        long y = cellOf(latitude, MOST_SCORED_LATITUDE);
        long score = 0;
        for (int bit = 0; bit < SCORE_BITS; bit++) {
            score |= ((x >> bit) & 1) << (2 * bit + 1) | ((y >> bit) & 1) << (2 * bit);
        }
        return score;
    }

    private static long cellOf(double degrees, double most) {
        return Math.max(
                0, Math.min((1L << SCORE_BITS) - 1, (long) ((degrees + most) / (2 * most) * (1 << SCORE_BITS))));
    }
}
