package io.staffa.format;

import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.spatial.ShapeChecks;
import io.staffa.format.internal.spatial.Sphere;
import io.staffa.format.internal.spatial.Wkb;
import io.staffa.format.internal.spatial.WkbEncoder;
import io.staffa.format.internal.value.StoredValues;
import java.util.List;
import org.locationtech.jts.geom.CoordinateFilter;
import org.locationtech.jts.geom.Geometry;

/**
 * GEOMETRY values, as a struct of {@code x, y, x_max, y_max, wkb}. A point has only {@code x} and {@code y}. Any other
 * shape has the corners of its box and its WKB, and an empty one only its WKB. A point with Z or M has its WKB too.
 */
public final class GeometryVector extends StructVector {
    /** The position of {@code x} among the {@link #fields}. */
    public static final int X = 0;
    /** The position of {@code y} among the {@link #fields}. */
    public static final int Y = 1;
    /** The position of {@code x_max} among the {@link #fields}. */
    public static final int X_MAX = 2;
    /** The position of {@code y_max} among the {@link #fields}. */
    public static final int Y_MAX = 3;
    /** The position of {@code wkb} among the {@link #fields}. */
    public static final int WKB = 4;

    /** Creates an empty vector of a GEOMETRY type. */
    public GeometryVector(DataType type) {
        super(type);
    }

    GeometryVector(DataType type, List<? extends ColumnVector> fields) {
        super(type, fields);
    }

    /** Returns whether a row is neither NULL nor empty, and so has a box. */
    public boolean hasShape(int row) {
        return !part(X).isNull(row);
    }

    /** Returns whether a row that {@link #hasShape} is one point. */
    public boolean isPoint(int row) {
        return part(X_MAX).isNull(row);
    }

    /** Returns a point's longitude, or the west of a shape's box. */
    public double x(int row) {
        return part(X).doubleAt(row);
    }

    /** Returns a point's latitude, or the south of a shape's box. */
    public double y(int row) {
        return part(Y).doubleAt(row);
    }

    /** Returns the east of a row's box. */
    public double xMax(int row) {
        return part(isPoint(row) ? X : X_MAX).doubleAt(row);
    }

    /** Returns the north of a row's box. */
    public double yMax(int row) {
        return part(isPoint(row) ? Y : Y_MAX).doubleAt(row);
    }

    /** Returns a row that is not NULL. */
    public Geometry geometryAt(int row) {
        return wkb().isNull(row) ? Geometries.point(x(row), y(row)) : Wkb.toGeometry(wkb().bytesAt(row));
    }

    /** Returns a row that is not NULL as little-endian ISO WKB. */
    public byte[] wkbAt(int row) {
        return wkb().isNull(row) ? Wkb.ofPoint(x(row), y(row)) : wkb().bytesAt(row);
    }

    /** Returns the metres on the sphere from a row to a place, or infinity if the row is NULL or empty. */
    public double distanceSphere(int row, double longitude, double latitude) {
        if (!hasShape(row)) {
            return Double.POSITIVE_INFINITY;
        }
        Sphere from = new Sphere(longitude, latitude);
        return isPoint(row) ? from.metresTo(x(row), y(row)) : from.metresTo(geometryAt(row));
    }

    /**
     * Adds a point.
     *
     * @throws StaffaException if a coordinate is not finite, or a latitude is out of range
     */
    public void appendPoint(double x, double y) {
        ShapeChecks.requirePosition(type(), x, y);
        part(X).appendDouble(x);
        part(Y).appendDouble(y);
        fields().subList(X_MAX, WKB + 1).forEach(ColumnVector::appendNull);
        grow(1);
    }

    /**
     * Adds a shape given as WKB of either byte order, ISO or extended. An SRID in it is not kept.
     *
     * @throws StaffaException if it is malformed, or as {@link #appendPoint} does
     */
    public void appendWkb(byte[] data, int from, int length) {
        Wkb shape = Wkb.read(data, from, length);
        Box box = shape.box();
        if (shape.isPlainPoint() && box != null) {
            appendPoint(box.west(), box.south());
            return;
        }
        if (box != null) {
            ShapeChecks.requirePosition(type(), box.west(), box.south());
            ShapeChecks.requirePosition(type(), box.east(), box.north());
        }
        part(X).append(box == null ? null : box.west());
        part(Y).append(box == null ? null : box.south());
        part(X_MAX).append(box == null || shape.isPoint() ? null : box.east());
        part(Y_MAX).append(box == null || shape.isPoint() ? null : box.north());
        wkb().append(shape.bytes());
        grow(1);
    }

    @Override
    Object presentValue(int row) {
        return geometryAt(row);
    }

    @Override
    void appendPresent(Object value) {
        if (value instanceof Geometry shape) {
            // In WKB, a point of NaNs would pass for an empty one.
            shape.apply((CoordinateFilter) position -> ShapeChecks.requirePosition(type(), position.x, position.y));
        }
        byte[] bytes = value instanceof Geometry shape
                ? WkbEncoder.encode(shape)
                : value instanceof byte[] given ? given : null;
        if (bytes == null) {
            throw StoredValues.wrongClass(type(), value);
        }
        appendWkb(bytes, 0, bytes.length);
    }

    private LongVector part(int position) {
        return (LongVector) fields().get(position);
    }

    private BytesVector wkb() {
        return (BytesVector) fields().get(WKB);
    }
}
