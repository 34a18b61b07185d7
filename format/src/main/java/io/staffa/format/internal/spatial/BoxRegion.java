package io.staffa.format.internal.spatial;

import io.staffa.format.internal.filter.Verdict;
import org.locationtech.jts.geom.Geometry;

/** Shapes that touch a box. */
public record BoxRegion(Box box, Region exact) implements Region {
    @Override
    public Verdict covers(Box other) {
        return !box.intersects(other) ? Verdict.NONE : box.covers(other) ? Verdict.ALL : Verdict.SOME;
    }

    @Override
    public boolean matches(double x, double y) {
        return box.covers(x, y);
    }

    @Override
    public boolean matches(Geometry shape) {
        return exact.matches(shape);
    }

    @Override
    public Box reach() {
        return box;
    }
}
