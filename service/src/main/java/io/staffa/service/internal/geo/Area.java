package io.staffa.service.internal.geo;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;

/** Where a search looks, around its centre. Lengths are in metres. */
public sealed interface Area {
    record Circle(double radius) implements Area {}

    /** As Redis's, whose width is measured at each point's own latitude. */
    record Box(double width, double height) implements Area {
        private static final double METRES_PER_DEGREE = Math.toRadians(Geometries.EARTH_RADIUS_METRES);

        /** Covers rounding. */
        private static final double SLACK_DEGREES = 1e-9;

        /** Returns the filter of a box of degrees that encloses it. */
        Filter enclosing(String column, double longitude, double latitude) {
            double up = height / 2 / METRES_PER_DEGREE + SLACK_DEGREES;
            double furthest = Math.min(90, Math.abs(latitude) + up);
            double halfAngle = width / 4 / Geometries.EARTH_RADIUS_METRES;
            double sine = halfAngle >= Math.PI / 2 ? 1 : Math.sin(halfAngle) / Math.cos(Math.toRadians(furthest));
            double across = sine >= 1 ? 180 : Math.toDegrees(2 * Math.asin(sine)) + SLACK_DEGREES;
            return Filter.inBox(
                    column,
                    across >= 180 ? -180 : wrapped(longitude - across),
                    Math.max(-90, latitude - up),
                    across >= 180 ? 180 : wrapped(longitude + across),
                    Math.min(90, latitude + up));
        }

        boolean holds(double longitude, double latitude, double x, double y) {
            return Math.abs(y - latitude) * METRES_PER_DEGREE <= height / 2
                    && Geometries.distanceSphere(longitude, y, x, y) <= width / 2;
        }

        private static double wrapped(double longitude) {
            return Math.IEEEremainder(longitude, 360);
        }
    }

    /** The shapes that hold the centre, on their edge or inside. */
    record Containing() implements Area {}

    /** Everywhere, for the nearest at any distance. */
    record World() implements Area {}
}
