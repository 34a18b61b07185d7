package io.staffa.format;

import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.spatial.EmptyOrdinates;
import io.staffa.format.internal.spatial.Sphere;
import io.staffa.format.internal.value.StoredValues;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.PrecisionModel;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;
import org.locationtech.jts.io.WKTWriter;
import org.locationtech.jts.util.AssertionFailedException;

/** Makes and measures JTS geometries. Positions are (longitude, latitude), unless a type names another system. */
public final class Geometries {
    /** The radius of the sphere on which distances in metres are measured. */
    public static final double EARTH_RADIUS_METRES = 6_371_008.8;

    /** Making one takes longer than writing a point does. */
    private static final ThreadLocal<WKTWriter> TEXT_WRITER = ThreadLocal.withInitial(() -> {
        WKTWriter writer = new WKTWriter(4);
        // The default rounds to 16 places.
        writer.setPrecisionModel(new PrecisionModel(Double.MAX_VALUE));
        return writer;
    });

    private static final GeometryFactory FACTORY = new GeometryFactory();
    private static final int ANTIMERIDIAN = 180;

    private Geometries() {}

    /** Returns a point. */
    public static Point point(double x, double y) {
        return FACTORY.createPoint(new Coordinate(x, y));
    }

    /** Returns a box with its edges. If its west exceeds its east, it crosses the antimeridian, and has two parts. */
    public static Geometry box(double west, double south, double east, double north) {
        if (!(south <= north) || Double.isNaN(west) || Double.isNaN(east)) {
            throw new StaffaException("A box's edges must be numbers, and its south cannot exceed its north, as in ("
                    + west + ", " + south + ", " + east + ", " + north + ")");
        }
        if (west <= east) {
            return FACTORY.toGeometry(new Envelope(west, east, south, north));
        }
        return FACTORY.buildGeometry(List.of(
                box(west, south, Math.max(west, ANTIMERIDIAN), north),
                box(Math.min(east, -ANTIMERIDIAN), south, east, north)));
    }

    /** Reads well-known text, such as {@code POINT (2.35 48.85)}. */
    public static Geometry parse(String text) {
        for (int at = 0, depth = 0; at < text.length(); at++) {
            depth += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
            Schemas.requireDepth(depth);
            // JTS stops reading at the last bracket, and would drop whatever follows.
            if (depth == 0 && text.charAt(at) == ')' && !text.substring(at + 1).isBlank()) {
                throw new StaffaException(StoredValues.show(text) + " is not WKT: it goes on after its shape");
            }
        }
        try {
            return EmptyOrdinates.tag(new WKTReader(FACTORY).read(text), text);
        } catch (AssertionFailedException e) {
            // JTS leaves this one fault to an assertion, which has no message.
            throw new StaffaException(StoredValues.show(text) + " is not WKT: a point has several positions", e);
        } catch (ParseException | IllegalArgumentException e) {
            throw new StaffaException(StoredValues.show(text) + " is not WKT: " + e.getMessage(), e);
        }
    }

    /** Returns well-known text that reads back as the same coordinates. */
    public static String toText(Geometry shape) {
        return EmptyOrdinates.restore(shape, TEXT_WRITER.get().write(shape));
    }

    /** Returns the metres on the sphere between two places. */
    public static double distanceSphere(
            double longitude, double latitude, double otherLongitude, double otherLatitude) {
        return new Sphere(longitude, latitude).metresTo(otherLongitude, otherLatitude);
    }
}
