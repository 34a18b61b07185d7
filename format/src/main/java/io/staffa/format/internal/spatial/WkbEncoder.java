package io.staffa.format.internal.spatial;

import io.staffa.format.internal.bytes.ByteWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/** Writes a JTS geometry as ISO WKB, with Z and M where it has any. JTS's own writer fails on M without Z. */
public final class WkbEncoder {
    private static final List<String> KINDS = List.of(
            Geometry.TYPENAME_POINT,
            Geometry.TYPENAME_LINESTRING,
            Geometry.TYPENAME_POLYGON,
            Geometry.TYPENAME_MULTIPOINT,
            Geometry.TYPENAME_MULTILINESTRING,
            Geometry.TYPENAME_MULTIPOLYGON,
            Geometry.TYPENAME_GEOMETRYCOLLECTION);

    private final ByteWriter out = new ByteWriter();
    private final boolean hasZ;
    private final boolean hasM;

    private WkbEncoder(Geometry shape) {
        Coordinate[] positions = shape.getCoordinates();
        hasZ = EmptyOrdinates.Z.isIn(shape)
                || Arrays.stream(positions).anyMatch(position -> !Double.isNaN(position.getZ()));
        hasM = EmptyOrdinates.M.isIn(shape)
                || Arrays.stream(positions).anyMatch(position -> !Double.isNaN(position.getM()));
    }

    public static byte[] encode(Geometry shape) {
        WkbEncoder encoder = new WkbEncoder(shape);
        encoder.write(shape);
        return encoder.out.toByteArray();
    }

    private void write(Geometry shape) {
        out.writeByte(1);
        int kind =
                1 + KINDS.indexOf(shape instanceof LineString ? Geometry.TYPENAME_LINESTRING : shape.getGeometryType());
        out.writeInt(kind + (hasZ ? Wkb.ISO_Z : 0) + (hasM ? Wkb.ISO_M : 0));
        if (shape instanceof Point) {
            writePosition(shape.isEmpty() ? new Coordinate(Double.NaN, Double.NaN) : shape.getCoordinate());
        } else if (shape instanceof LineString line) {
            writeLine(line);
        } else if (shape instanceof Polygon polygon) {
            int rings = polygon.isEmpty() ? 0 : 1 + polygon.getNumInteriorRing();
            out.writeInt(rings);
            for (int ring = 0; ring < rings; ring++) {
                writeLine(ring == 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(ring - 1));
            }
        } else {
            out.writeInt(shape.getNumGeometries());
            IntStream.range(0, shape.getNumGeometries())
                    .mapToObj(shape::getGeometryN)
                    .forEach(this::write);
        }
    }

    private void writeLine(LineString line) {
        out.writeInt(line.getNumPoints());
        Arrays.stream(line.getCoordinates()).forEach(this::writePosition);
    }

    private void writePosition(Coordinate position) {
        out.writeLong(Double.doubleToRawLongBits(position.x));
        out.writeLong(Double.doubleToRawLongBits(position.y));
        if (hasZ) {
            out.writeLong(Double.doubleToRawLongBits(position.getZ()));
        }
        if (hasM) {
            out.writeLong(Double.doubleToRawLongBits(position.getM()));
        }
    }
}
