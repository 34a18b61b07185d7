package io.staffa.format.internal.spatial;

import io.staffa.format.Filter;
import io.staffa.format.GeometryVector;
import io.staffa.format.internal.filter.Verdict;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

/** What a spatial filter asks of a shape that is not empty. Thread-safe. */
public interface Region {
    static Region of(Filter.Spatial filter) {
        Geometry shape = filter.shape();
        if (filter.relation() == Filter.Relation.WITHIN_METRES) {
            return new CircleRegion(new Sphere(((Point) shape).getX(), ((Point) shape).getY()), filter.distance());
        }
        if (filter.relation() == Filter.Relation.WITHIN_DISTANCE) {
            return new NearRegion(shape, filter.distance());
        }
        RelatedRegion general = new RelatedRegion(shape, filter.relation());
        return filter.relation() == Filter.Relation.INTERSECTS && shape.isRectangle()
                ? new BoxRegion(Box.of(shape.getEnvelopeInternal()), general)
                : general;
    }

    /** Returns how many of the shapes that could lie within a box match. SOME is always a right answer. */
    Verdict covers(Box box);

    /** Returns a box that every matching point lies in, whose edges may be infinite, or null if none can match. */
    @Nullable
    Box reach();

    boolean matches(double x, double y);

    boolean matches(Geometry shape);

    /** Tests a row that has a shape, which is decoded only if its box leaves the answer open. */
    default boolean matches(GeometryVector shapes, int row) {
        if (shapes.isPoint(row)) {
            return matches(shapes.x(row), shapes.y(row));
        }
        Verdict verdict = covers(Box.of(shapes, row));
        return verdict == Verdict.SOME ? matches(shapes.geometryAt(row)) : verdict == Verdict.ALL;
    }
}
