package io.staffa.format.internal.spatial;

import io.staffa.format.Geometries;
import io.staffa.format.internal.filter.Verdict;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** Shapes within a planar distance of another. */
final class NearRegion implements Region {
    /** Keeps the reach wider than any rounding of a row's own distance. */
    private static final double SLACK = 1e-9;

    private final Geometry target;
    private final double distance;
    private final @Nullable Box reach;

    NearRegion(Geometry target, double distance) {
        this.target = target;
        this.distance = distance;
        Envelope envelope = target.getEnvelopeInternal();
        double size = Math.abs(envelope.getMinX()) + Math.abs(envelope.getMinY()) + envelope.getDiameter();
        envelope.expandBy(distance + SLACK * (distance + size));
        this.reach = envelope.isNull() || distance < 0 ? null : Box.of(envelope);
    }

    @Override
    public Verdict covers(Box box) {
        if (reach == null || !reach.intersects(box)) {
            return Verdict.NONE;
        }
        Coordinate any = target.getCoordinate();
        double furthest = Math.hypot(
                Math.max(any.x - box.west(), box.east() - any.x), Math.max(any.y - box.south(), box.north() - any.y));
        return furthest * (1 + SLACK) < distance ? Verdict.ALL : Verdict.SOME;
    }

    @Override
    public boolean matches(double x, double y) {
        return reach != null && reach.covers(x, y) && matches(Geometries.point(x, y));
    }

    @Override
    public boolean matches(Geometry shape) {
        return reach != null && target.distance(shape) <= distance;
    }

    @Override
    public @Nullable Box reach() {
        return reach;
    }
}
