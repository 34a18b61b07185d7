package io.staffa.convert.internal.exporting.geojson;

import io.staffa.format.StaffaException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/** Turns shapes into the maps and lists of GeoJSON. No coordinate is rounded, and no ring is turned round. */
final class GeoJsonShapes {
    private GeoJsonShapes() {}

    static Map<String, Object> of(Geometry shape) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("type", shape.getGeometryType());
        if (shape.getGeometryType().equals(Geometry.TYPENAME_GEOMETRYCOLLECTION)) {
            object.put("geometries", parts(shape).map(GeoJsonShapes::of).toList());
        } else {
            object.put("coordinates", coordinates(shape));
        }
        return object;
    }

    private static List<?> coordinates(Geometry shape) {
        if (shape instanceof Point) {
            return shape.isEmpty() ? List.of() : position(shape.getCoordinate());
        }
        if (shape instanceof LineString) {
            return Arrays.stream(shape.getCoordinates())
                    .map(GeoJsonShapes::position)
                    .toList();
        }
        return (shape instanceof Polygon polygon ? rings(polygon) : parts(shape))
                .map(GeoJsonShapes::coordinates)
                .toList();
    }

    private static Stream<Geometry> rings(Polygon polygon) {
        return IntStream.range(0, polygon.isEmpty() ? 0 : 1 + polygon.getNumInteriorRing())
                .mapToObj(ring -> ring == 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(ring - 1));
    }

    private static Stream<Geometry> parts(Geometry shape) {
        return IntStream.range(0, shape.getNumGeometries()).mapToObj(shape::getGeometryN);
    }

    private static List<Double> position(Coordinate at) {
        if (Double.isNaN(at.getM())) {
            return Double.isNaN(at.getZ()) ? List.of(at.x, at.y) : List.of(at.x, at.y, at.getZ());
        }
        if (Double.isNaN(at.getZ())) {
            throw new StaffaException("The position (" + at.x + ", " + at.y
                    + ") has M but no Z, which GeoJSON cannot hold. Export to Parquet");
        }
        return List.of(at.x, at.y, at.getZ(), at.getM());
    }
}
