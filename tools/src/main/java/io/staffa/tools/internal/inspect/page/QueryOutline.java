package io.staffa.tools.internal.inspect.page;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryComponentFilter;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;

/** The edges of what a filter asks of a geometry column, as a bounded number of lines and positions. */
final class QueryOutline {
    private static final int MOST_LINES = 200;
    private static final int MOST_POSITIONS = 2_000;
    private static final int BEARING_STEP = 4;
    private static final int HALF_TURN = 180;

    private final List<List<Coordinate>> lines = new ArrayList<>();

    private QueryOutline() {}

    static List<List<Coordinate>> of(Filter filter, Predicate<String> isColumn) {
        QueryOutline outline = new QueryOutline();
        spatialTerms(filter)
                .filter(term -> isColumn.test(term.column()))
                .limit(MOST_LINES)
                .forEach(outline::add);
        List<List<Coordinate>> kept = outline.lines.stream().limit(MOST_LINES).toList();
        int stride = 1 + kept.stream().mapToInt(List::size).sum() / MOST_POSITIONS;
        return kept.stream().map(line -> thinned(line, stride)).toList();
    }

    /** Keeps both ends, and a box's corners. */
    private static List<Coordinate> thinned(List<Coordinate> line, int stride) {
        int step = Math.max(1, Math.min(stride, line.size() / 4));
        return IntStream.range(0, line.size())
                .filter(at -> at % step == 0 || at == line.size() - 1)
                .mapToObj(line::get)
                .toList();
    }

    private static Stream<Filter.Spatial> spatialTerms(Filter filter) {
        if (filter instanceof Filter.And and) {
            return and.terms().stream().flatMap(QueryOutline::spatialTerms);
        }
        if (filter instanceof Filter.Or or) {
            return or.terms().stream().flatMap(QueryOutline::spatialTerms);
        }
        if (filter instanceof Filter.Not not) {
            return spatialTerms(not.term());
        }
        return filter instanceof Filter.Spatial spatial ? Stream.of(spatial) : Stream.empty();
    }

    private void add(Filter.Spatial term) {
        addEdges(term.shape());
        if (term.distance() <= 0 || Double.isInfinite(term.distance())) {
            return;
        }
        if (term.relation() == Filter.Relation.WITHIN_DISTANCE) {
            addEdges(term.shape().buffer(term.distance()));
        } else if (term.relation() == Filter.Relation.WITHIN_METRES) {
            addCircle(
                    term.shape().getCoordinate(), Math.min(Math.PI, term.distance() / Geometries.EARTH_RADIUS_METRES));
        }
    }

    private void addEdges(Geometry shape) {
        shape.apply((GeometryComponentFilter) part -> {
            if ((part instanceof LineString || part instanceof Point) && !part.isEmpty()) {
                lines.add(List.of(part.getCoordinates()));
            }
        });
    }

    /** Goes round by bearing, and starts another line at the antimeridian. The radius is in radians. */
    private void addCircle(Coordinate centre, double radius) {
        double latitude = Math.toRadians(centre.y);
        List<Coordinate> line = new ArrayList<>();
        for (int degrees = 0; degrees <= 2 * HALF_TURN; degrees += BEARING_STEP) {
            double bearing = Math.toRadians(degrees);
            double north = Math.sin(radius) * Math.cos(bearing);
            double east = Math.sin(radius) * Math.sin(bearing);
            double up = Math.sin(latitude) * Math.cos(radius) + Math.cos(latitude) * north;
            double out = Math.cos(latitude) * Math.cos(radius) - Math.sin(latitude) * north;
            Coordinate next = new Coordinate(
                    Math.IEEEremainder(centre.x + Math.toDegrees(Math.atan2(east, out)), 2 * HALF_TURN),
                    Math.toDegrees(Math.atan2(up, Math.hypot(east, out))));
            if (!line.isEmpty() && Math.abs(next.x - line.get(line.size() - 1).x) > HALF_TURN) {
                lines.add(line);
                line = new ArrayList<>();
            }
            line.add(next);
        }
        lines.add(line);
    }
}
