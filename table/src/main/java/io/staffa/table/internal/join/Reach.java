package io.staffa.table.internal.join;

import io.staffa.format.Filter;
import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.spatial.Sphere;

/** Filters that keep every row near a box. They compare only coordinates, which each level of index has bounds on. */
final class Reach {
    private static final double SLACK_DEGREES = 1e-6;

    private Reach() {}

    /** Keeps the rows whose boxes touch a box. */
    static Side touching(Side side, Box box) {
        return side.narrowed(
                Filter.and(overlaps(side, "x", box.west(), box.east()), overlaps(side, "y", box.south(), box.north())));
    }

    /** Keeps at least the rows within some metres of a box. */
    static Side around(Side side, Box box, double metres) {
        double degrees = Math.min(180, metres / Sphere.METRES_PER_DEGREE) + SLACK_DEGREES;
        Side band = side.narrowed(overlaps(side, "y", box.south() - degrees, box.north() + degrees));
        double latitude = Math.max(Math.abs(box.south()), Math.abs(box.north()));
        if (latitude + degrees >= 90 - SLACK_DEGREES || box.west() < -180 || box.east() > 180) {
            return band;
        }
        double across =
                Math.toDegrees(Math.asin(Math.sin(Math.toRadians(degrees)) / Math.cos(Math.toRadians(latitude))));
        double west = box.west() - across;
        double east = box.east() + across;
        // The last terms keep what lies across the antimeridian, and any longitude that is written beyond it.
        return band.narrowed(Filter.or(
                overlaps(side, "x", west, east),
                Filter.lessOrEqual(side.part("x"), Math.max(-180, east - 360)),
                reaches(side, "x", Math.min(180, west + 360))));
    }

    private static Filter overlaps(Side side, String axis, double from, double to) {
        return Filter.and(Filter.lessOrEqual(side.part(axis), to), reaches(side, axis, from));
    }

    private static Filter reaches(Side side, String axis, double from) {
        return Filter.or(
                Filter.greaterOrEqual(side.part(axis), from), Filter.greaterOrEqual(side.part(axis + "_max"), from));
    }
}
