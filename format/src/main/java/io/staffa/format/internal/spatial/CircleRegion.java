package io.staffa.format.internal.spatial;

import io.staffa.format.internal.filter.Verdict;
import org.locationtech.jts.geom.Geometry;

/** Shapes within some metres of a place, on the sphere. */
record CircleRegion(Sphere centre, double metres) implements Region {
    @Override
    public Verdict covers(Box box) {
        if (metres == Double.POSITIVE_INFINITY) {
            return Verdict.ALL;
        }
        if (centre.roughlyLeastTo(box) > metres || centre.leastTo(box) > metres) {
            return Verdict.NONE;
        }
        return centre.mostTo(box) + Sphere.SLACK_METRES <= metres ? Verdict.ALL : Verdict.SOME;
    }

    @Override
    public boolean matches(double x, double y) {
        return centre.roughlyLeastTo(x, y) <= metres && centre.metresTo(x, y) <= metres;
    }

    @Override
    public boolean matches(Geometry shape) {
        return centre.metresTo(shape) <= metres;
    }

    /** A band of latitudes, as longitudes may lie in any range. */
    @Override
    public Box reach() {
        return centre.bandWithin(metres);
    }
}
