package io.staffa.format.internal.spatial;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.format.internal.filter.Verdict;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;
import org.locationtech.jts.operation.relateng.TopologyPredicate;

/** Shapes that touch, contain or lie within another, by JTS's planar predicates. */
final class RelatedRegion implements Region {
    private final Geometry target;
    private final Filter.Relation relation;
    private final @Nullable Box bounds;
    private final @Nullable IndexedPointInAreaLocator area;
    private @Nullable RelateNG prepared;

    RelatedRegion(Geometry target, Filter.Relation relation) {
        this.target = target;
        this.relation = relation;
        this.bounds = target.isEmpty() ? null : Box.of(target.getEnvelopeInternal());
        // The locator counts crossings, which the overlapping parts of a multipolygon would undo.
        this.area =
                target instanceof Polygonal && target.getNumGeometries() == 1 && relation != Filter.Relation.CONTAINS
                        ? new IndexedPointInAreaLocator(target)
                        : null;
    }

    @Override
    public Verdict covers(Box box) {
        if (bounds == null || !(relation == Filter.Relation.CONTAINS ? box.covers(bounds) : box.intersects(bounds))) {
            return Verdict.NONE;
        }
        if (relation == Filter.Relation.CONTAINS || box.covers(bounds)) {
            return Verdict.SOME;
        }
        Geometry whole = Geometries.box(box.west(), box.south(), box.east(), box.north());
        if (!holds(RelatePredicate.intersects(), whole)) {
            return Verdict.NONE;
        }
        // A shape on the target's boundary alone is not within it.
        return holds(
                        relation == Filter.Relation.WITHIN
                                ? RelatePredicate.matches("T**FF*FF*")
                                : RelatePredicate.covers(),
                        whole)
                ? Verdict.ALL
                : Verdict.SOME;
    }

    @Override
    public boolean matches(double x, double y) {
        if (bounds == null || !bounds.covers(x, y)) {
            return false;
        }
        if (area == null) {
            return matches(Geometries.point(x, y));
        }
        int location = area.locate(new Coordinate(x, y));
        return location == Location.INTERIOR
                || (location == Location.BOUNDARY && relation == Filter.Relation.INTERSECTS);
    }

    @Override
    public boolean matches(Geometry shape) {
        return holds(
                relation == Filter.Relation.CONTAINS
                        ? RelatePredicate.within()
                        : relation == Filter.Relation.WITHIN
                                ? RelatePredicate.contains()
                                : RelatePredicate.intersects(),
                shape);
    }

    /** Tests the target against a shape. JTS builds its indexes as it goes, so one thread does at a time. */
    private synchronized boolean holds(TopologyPredicate predicate, Geometry shape) {
        if (prepared == null) {
            prepared = RelateNG.prepare(target);
        }
        return prepared.evaluate(shape, predicate);
    }

    @Override
    public @Nullable Box reach() {
        return bounds;
    }
}
