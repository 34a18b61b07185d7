package io.staffa.benchmarks.spatial;

import io.staffa.benchmarks.data.Places;
import java.util.List;
import java.util.SplittableRandom;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** Where a query is centred, or a row on the left of a join. */
public record Probe(int id, double longitude, double latitude) {
    static final double HALF_BOX_DEGREES = 0.005;
    public static final double RADIUS_METRES = 1000;
    public static final int NEAREST = 10;
    public static final double EARTH_METRES = 6_371_008.8;
    static final GeometryFactory SHAPES = new GeometryFactory();

    private static final double SHIFT_DEGREES = 1e-4;

    /** Returns seeded probes, each a few metres from a place. None has a box that leaves the map. */
    public static List<Probe> near(Places places, int count) {
        SplittableRandom random = new SplittableRandom(4);
        Probe[] probes = new Probe[count];
        for (int id = 0; id < count; id++) {
            int place = random.nextInt(places.count());
            probes[id] = new Probe(
                    id, shift(places.longitude(place), 180, random), shift(places.latitude(place), 90, random));
        }
        return List.of(probes);
    }

    Envelope box() {
        Envelope box = new Envelope(longitude, longitude, latitude, latitude);
        box.expandBy(HALF_BOX_DEGREES);
        return box;
    }

    /** Returns the polygon that joins the middles of the box's sides. */
    Geometry diamond() {
        return SHAPES.createPolygon(new Coordinate[] {
            new Coordinate(longitude - HALF_BOX_DEGREES, latitude),
            new Coordinate(longitude, latitude - HALF_BOX_DEGREES),
            new Coordinate(longitude + HALF_BOX_DEGREES, latitude),
            new Coordinate(longitude, latitude + HALF_BOX_DEGREES),
            new Coordinate(longitude - HALF_BOX_DEGREES, latitude)
        });
    }

    public double metresTo(Places places, int place) {
        double north = Math.sin(Math.toRadians(places.latitude(place) - latitude) / 2);
        double east = Math.sin(Math.toRadians(places.longitude(place) - longitude) / 2);
        double shrink = Math.cos(Math.toRadians(latitude)) * Math.cos(Math.toRadians(places.latitude(place)));
        return 2 * EARTH_METRES * Math.asin(Math.min(1, Math.sqrt(north * north + shrink * east * east)));
    }

    private static double shift(double degrees, double edge, SplittableRandom random) {
        double most = edge - 2 * HALF_BOX_DEGREES;
        return Math.max(-most, Math.min(most, degrees)) + random.nextDouble(-SHIFT_DEGREES, SHIFT_DEGREES);
    }
}
