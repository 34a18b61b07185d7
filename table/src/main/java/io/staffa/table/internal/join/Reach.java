package io.staffa.table.internal.join;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.GeometryVector;
import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.spatial.Sphere;
import io.staffa.reader.Result;

/** Filters that keep every row near a box. They compare only coordinates, which each level of index has bounds on. */
public final class Reach {
    private static final double SLACK_DEGREES = 1e-6;

    /** A search holds its k rows. */
    private static final int MOST_SEARCHED = 10_000;

    private Reach() {}

    /** Keeps the rows whose boxes touch a box. */
    static Side touching(Side side, Box box) {
        return side.narrowed(
                Filter.and(overlaps(side, "x", box.west(), box.east()), overlaps(side, "y", box.south(), box.north())));
    }

    /** Keeps at least the rows within some metres of a box. */
    static Filter around(Side side, Box box, double metres) {
        double degrees = Math.min(180, metres / Sphere.METRES_PER_DEGREE) + SLACK_DEGREES;
        Filter band = overlaps(side, "y", box.south() - degrees, box.north() + degrees);
        double latitude = Math.max(Math.abs(box.south()), Math.abs(box.north()));
        if (latitude + degrees >= 90 - SLACK_DEGREES || box.west() < -180 || box.east() > 180) {
            return band;
        }
        double across =
                Math.toDegrees(Math.asin(Math.sin(Math.toRadians(degrees)) / Math.cos(Math.toRadians(latitude))));
        double west = box.west() - across;
        double east = box.east() + across;
        // The last terms keep what lies across the antimeridian, and any longitude that is written beyond it.
        return Filter.and(
                band,
                Filter.or(
                        overlaps(side, "x", west, east),
                        Filter.lessOrEqual(side.part("x"), Math.max(-180, east - 360)),
                        reaches(side, "x", Math.min(180, west + 360))));
    }

    /** Keeps the k nearest of every place in a box: each has k rows within its distance from the centre, plus that of the centre's k-th. */
    static Filter ofNearest(Side side, Box box, int k) {
        if (k > MOST_SEARCHED) {
            return Filter.all();
        }
        double x = box.west() / 2 + box.east() / 2;
        double y = box.south() / 2 + box.north() / 2;
        return around(side, box, new Sphere(x, y).mostTo(box) + 1 + kthFrom(side, x, y, k));
    }

    /** Keeps the k nearest of one place, and all that tie with the last. */
    public static Filter ofNearest(Side side, double x, double y, int k) {
        return k > MOST_SEARCHED
                ? Filter.all()
                : Filter.withinMetres(side.geometry().name(), x, y, kthFrom(side, x, y, k) + 1);
    }

    /** Returns the metres to the k-th nearest row, or to the last if there are fewer. */
    private static double kthFrom(Side side, double x, double y, int k) {
        String column = side.geometry().name();
        double metres = 0;
        try (Result nearest =
                side.rows().select(column).nearest(column, x, y, k).execute()) {
            for (Batch batch = nearest.nextBatch(); batch != null; batch = nearest.nextBatch()) {
                metres = ((GeometryVector) batch.column(0)).distanceSphere(batch.rowCount() - 1, x, y);
            }
        }
        return metres;
    }

    private static Filter overlaps(Side side, String axis, double from, double to) {
        return Filter.and(Filter.lessOrEqual(side.part(axis), to), reaches(side, axis, from));
    }

    private static Filter reaches(Side side, String axis, double from) {
        return Filter.or(
                Filter.greaterOrEqual(side.part(axis), from), Filter.greaterOrEqual(side.part(axis + "_max"), from));
    }
}
