package io.staffa.table;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.testdata.Dice;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

/** Random shapes where spatial code goes wrong, and brute-force answers by other formulas than the product's. */
record SpatialOracle(Dice dice) {
    /** Distances this close count as tied, as two formulas round differently. */
    static final double TIE_METRES = 1e-4;

    Point point() {
        double x = dice.between(-180_000, 180_000) / 1000.0;
        double y = dice.between(-90_000, 90_000) / 1000.0;
        double hair = dice.below(2000) / 1000.0;
        return switch (dice.below(8)) {
            case 0 -> Geometries.point(x, dice.oneOf(-1, 1) * (90 - dice.oneOf(0.0, hair)));
            case 1, 2 -> Geometries.point(dice.oneOf(-1, 1) * (180 - dice.oneOf(0.0, hair)), dice.oneOf(y, hair));
            case 3 -> Geometries.point(10, dice.oneOf(20.0, -0.0));
            case 4, 5 -> Geometries.point(dice.between(5, 15), dice.between(15, 25));
            default -> Geometries.point(x, y);
        };
    }

    Geometry shape() {
        Point a = point();
        double east = Math.min(180, a.getX() + dice.magnitude(40));
        double north = Math.min(90, a.getY() + dice.magnitude(40));
        if (east == a.getX() || north == a.getY()) {
            return a;
        }
        return switch (dice.below(3)) {
            case 0 -> Geometries.box(a.getX(), a.getY(), east, north);
            case 1 ->
                a.getFactory().createLineString(new Coordinate[] {a.getCoordinate(), new Coordinate(east, north)});
            default ->
                a.getFactory().createPolygon(new Coordinate[] {
                    a.getCoordinate(),
                    new Coordinate(east, a.getY()),
                    new Coordinate(a.getX(), north),
                    a.getCoordinate()
                });
        };
    }

    /** Returns a planar filter, as distances on the sphere are checked apart. */
    Filter.Spatial planarFilter() {
        Point a = point();
        Point b = point();
        return (Filter.Spatial)
                switch (dice.below(7)) {
                    case 0, 1 ->
                        Filter.inBox(
                                "p", a.getX(), Math.min(a.getY(), b.getY()), b.getX(), Math.max(a.getY(), b.getY()));
                    case 2 -> Filter.intersects("p", shape());
                    case 3 -> Filter.within("p", shape());
                    case 4 -> Filter.contains("p", a);
                    default -> Filter.withinDistance("p", dice.oneOf(a, shape()), dice.oneOf(0, 1, 5, 100));
                };
    }

    static boolean holds(Filter.Spatial filter, Geometry row) {
        return !row.isEmpty()
                && switch (filter.relation()) {
                    case INTERSECTS -> RelateNG.relate(row, filter.shape(), RelatePredicate.intersects());
                    case CONTAINS -> row.contains(filter.shape());
                    case WITHIN -> row.within(filter.shape());
                    case WITHIN_DISTANCE -> filter.shape().distance(row) <= filter.distance();
                    case WITHIN_METRES -> throw new IllegalArgumentException("not planar");
                };
    }

    /** Returns the angle between two unit vectors, in metres. */
    static double metres(Coordinate a, Coordinate b) {
        double[] u = unit(a);
        double[] v = unit(b);
        double cross =
                Math.hypot(Math.hypot(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2]), u[0] * v[1] - u[1] * v[0]);
        return 6_371_008.8 * Math.atan2(cross, u[0] * v[0] + u[1] * v[1] + u[2] * v[2]);
    }

    private static double[] unit(Coordinate place) {
        double x = Math.toRadians(place.x);
        double y = Math.toRadians(place.y);
        return new double[] {Math.cos(y) * Math.cos(x), Math.cos(y) * Math.sin(x), Math.sin(y)};
    }
}
