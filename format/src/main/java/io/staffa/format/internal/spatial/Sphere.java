package io.staffa.format.internal.spatial;

import io.staffa.format.Geometries;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryComponentFilter;
import org.locationtech.jts.geom.LineString;

/** Distances in metres on the sphere, from one place. Longitudes may lie in any range. Immutable. */
public final class Sphere {
    public static final double RADIUS = Geometries.EARTH_RADIUS_METRES;
    public static final double METRES_PER_DEGREE = RADIUS * Math.PI / 180;

    /** Far more than rounding can move a distance, so that a bound never contradicts a row's own. */
    static final double SLACK_METRES = 1e-5;

    private static final int SEARCH_STEPS = 90;

    /** Below this, which is 127 km, four terms of a series give every digit, in a fifth of the time that {@link Math} takes. */
    private static final double SMALL = 0.01;

    private final double longitude;
    private final double latitude;
    private final double cosine;

    public Sphere(double longitude, double latitude) {
        this.longitude = longitude;
        this.latitude = latitude;
        this.cosine = Math.cos(Math.toRadians(latitude));
    }

    public double metresTo(double x, double y) {
        double across = cosine * Math.cos(Math.toRadians(y));
        double apart = Math.toRadians(degreesApart(x));
        double haversine = haversine(Math.toRadians(y - latitude)) + across * haversine(apart);
        if (haversine <= 0.5) {
            return 2 * RADIUS * arcsine(Math.sqrt(haversine));
        }
        // The formula loses its digits near the antipode, so far places are measured from there.
        double fromAntipode = haversine(Math.toRadians(y + latitude)) + across * haversine(Math.PI - apart);
        return RADIUS * (Math.PI - 2 * Math.asin(Math.sqrt(fromAntipode)));
    }

    /** Returns the metres to the nearest point of a shape, whose edges are straight in degrees. */
    public double metresTo(Geometry shape) {
        double[] nearest = {Double.POSITIVE_INFINITY};
        Envelope bounds = shape.getEnvelopeInternal();
        double closest = Math.max(bounds.getMinX(), Math.min(bounds.getMaxX(), longitude));
        double turned = longitude + 360 * Math.rint((closest - longitude) / 360);
        for (double x : new double[] {turned, turned - 360, turned + 360}) {
            if (SimplePointInAreaLocator.isContained(new Coordinate(x, latitude), shape)) {
                return 0;
            }
        }
        for (Coordinate corner : shape.getCoordinates()) {
            nearest[0] = Math.min(nearest[0], metresTo(corner.x, corner.y));
        }
        shape.apply((GeometryComponentFilter) part -> {
            for (int i = 1; part instanceof LineString line && i < line.getNumPoints(); i++) {
                nearest[0] = nearerOnAnyEdge(line.getCoordinateN(i - 1), line.getCoordinateN(i), nearest[0]);
            }
        });
        return nearest[0];
    }

    /** Returns a distance that no point of a box is nearer than, and the nearest is within a hair of. */
    public double leastTo(Box box) {
        double least;
        if (spans(box)) {
            least = latitudeGap(box) * METRES_PER_DEGREE;
        } else {
            double x = degreesApart(box.west()) < degreesApart(box.east()) ? box.west() : box.east();
            // A meridian comes nearest poleward of this place, and from there gets further both ways round.
            double nearest = Math.toDegrees(
                    Math.atan2(Math.sin(Math.toRadians(latitude)), cosine * Math.cos(Math.toRadians(degreesApart(x)))));
            least = nearest >= box.south() && nearest <= box.north()
                    ? metresTo(x, nearest)
                    : Math.min(metresTo(x, box.south()), metresTo(x, box.north()));
        }
        return Math.max(0, least - SLACK_METRES);
    }

    /** As {@link #leastTo}, but looser, and without trigonometry. */
    public double roughlyLeastTo(Box box) {
        return roughly(spans(box) ? 0 : Math.min(degreesApart(box.west()), degreesApart(box.east())), latitudeGap(box));
    }

    /** Returns a distance that a point is no nearer than, without trigonometry. */
    public double roughlyLeastTo(double x, double y) {
        return roughly(degreesApart(x), Math.abs(y - latitude));
    }

    /** Returns the latitudes that hold every place within some metres, all the way round. */
    public Box bandWithin(double metres) {
        // A metre is far more than rounding can move it.
        double degrees = (Math.max(0, metres) + 1) / METRES_PER_DEGREE;
        return new Box(Double.NEGATIVE_INFINITY, latitude - degrees, Double.POSITIVE_INFINITY, latitude + degrees);
    }

    /** Returns a distance that no point of a box is further than. */
    public double mostTo(Box box) {
        return Math.PI * RADIUS - new Sphere(longitude + 180, -latitude).leastTo(box);
    }

    /** The distance to a meridian is at least the radius times cos(latitude) sin(angle), and sin(a) at least a - a^3/6. */
    private double roughly(double degreesOfLongitude, double degreesOfLatitude) {
        double angle = Math.toRadians(degreesOfLongitude < 80 ? degreesOfLongitude : 80);
        double acrossMetres = RADIUS * cosine * angle * (1 - angle * angle / 6);
        double alongMetres = degreesOfLatitude * METRES_PER_DEGREE;
        return (acrossMetres > alongMetres ? acrossMetres : alongMetres) - SLACK_METRES;
    }

    /**
     * An edge crosses this meridian once in each turn round the globe, so only the turn on either side of its nearest
     * latitude can hold its nearest point.
     */
    private double nearerOnAnyEdge(Coordinate from, Coordinate to, double nearest) {
        if (Math.abs(from.x) <= 360 && Math.abs(to.x) <= 360) {
            return nearerOnEdge(from, to, nearest);
        }
        double rise = to.y - from.y;
        double share = rise == 0 ? 0 : Math.max(0, Math.min(1, (latitude - from.y) / rise));
        double x = (from.x * (1 - share) + to.x * share) % 360;
        double y = from.y + rise * share;
        // Halved, so that no two finite longitudes overflow.
        double halfRun = to.x / 2 - from.x / 2;
        double back = Math.min(share, 180 / Math.abs(halfRun));
        double on = Math.min(1 - share, 180 / Math.abs(halfRun));
        return nearerOnEdge(
                new Coordinate(x - halfRun * back * 2, y - rise * back),
                new Coordinate(x + halfRun * on * 2, y + rise * on),
                nearest);
    }

    /** Halves an edge down to a degree, along which the distance has one minimum, and searches what may be nearer. */
    private double nearerOnEdge(Coordinate from, Coordinate to, double nearest) {
        Box box = Box.of(new Envelope(from, to));
        if (roughlyLeastTo(box) >= nearest || leastTo(box) >= nearest) {
            return nearest;
        }
        if (box.east() - box.west() > 1 || box.north() - box.south() > 1) {
            Coordinate middle = new Coordinate((from.x + to.x) / 2, (from.y + to.y) / 2);
            return nearerOnEdge(
                    middle, to, nearerOnEdge(from, middle, Math.min(nearest, metresTo(middle.x, middle.y))));
        }
        double low = 0;
        double high = 1;
        for (int step = 0; step < SEARCH_STEPS; step++) {
            double third = (high - low) / 3;
            if (metresAlong(from, to, low + third) < metresAlong(from, to, high - third)) {
                high -= third;
            } else {
                low += third;
            }
        }
        return Math.min(nearest, metresAlong(from, to, low));
    }

    private double metresAlong(Coordinate from, Coordinate to, double share) {
        return metresTo(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
    }

    private boolean spans(Box box) {
        double fromWest = longitude - box.west();
        return fromWest - 360 * Math.floor(fromWest / 360) <= box.east() - box.west();
    }

    private double latitudeGap(Box box) {
        return Math.max(0, Math.max(box.south() - latitude, latitude - box.north()));
    }

    private double degreesApart(double x) {
        double apart = Math.abs(x - longitude);
        return apart <= 180 ? apart : Math.abs(apart - 360 * Math.rint(apart / 360));
    }

    private static double haversine(double angle) {
        double half = angle / 2;
        double square = half * half;
        double sine = Math.abs(half) < SMALL
                ? half - half * square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040)))
                : Math.sin(half);
        return sine * sine;
    }

    private static double arcsine(double sine) {
        double square = sine * sine;
        return sine < SMALL
                ? sine + sine * square * (1.0 / 6 + square * (3.0 / 40 + square * (5.0 / 112)))
                : Math.asin(sine);
    }
}
