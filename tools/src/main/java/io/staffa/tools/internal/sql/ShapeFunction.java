package io.staffa.tools.internal.sql;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Geohash;
import io.staffa.format.Geometries;
import io.staffa.format.GeometryVector;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.spatial.ShapeChecks;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

/** A value that is worked out from one GEOMETRY column, row by row. */
public sealed interface ShapeFunction {
    String column();

    default DataType type() {
        return this instanceof Text || this instanceof Cell ? DataType.STRING : DataType.DOUBLE;
    }

    /** Returns the value for a row that has a shape. */
    @Nullable
    Object ofShape(GeometryVector shapes, int row);

    /** Returns the value for any row, which is NULL for a NULL or empty shape. */
    default @Nullable Object value(GeometryVector shapes, int row) {
        return shapes.hasShape(row) ? ofShape(shapes, row) : null;
    }

    /** {@code ST_DistanceSphere}. */
    record Metres(String column, double longitude, double latitude) implements ShapeFunction {
        @Override
        public Object ofShape(GeometryVector shapes, int row) {
            return shapes.distanceSphere(row, longitude, latitude);
        }
    }

    /** {@code ST_Distance}. */
    record Distance(String column, Geometry target) implements ShapeFunction {
        @Override
        public @Nullable Object ofShape(GeometryVector shapes, int row) {
            return target.isEmpty() ? null : target.distance(shapes.geometryAt(row));
        }
    }

    /** {@code ST_X} and {@code ST_Y}. */
    record Ordinate(String column, int part) implements ShapeFunction {
        @Override
        public Object ofShape(GeometryVector shapes, int row) {
            if (!shapes.isPoint(row)) {
                throw new StaffaException("ST_X and ST_Y take points, and "
                        + (column.isEmpty() ? "their argument" : "column \"" + column + '"') + " holds a "
                        + shapes.geometryAt(row).getGeometryType());
            }
            return part == GeometryVector.X ? shapes.x(row) : shapes.y(row);
        }
    }

    /** {@code ST_AsText}. */
    record Text(String column) implements ShapeFunction {
        @Override
        public Object ofShape(GeometryVector shapes, int row) {
            return Geometries.toText(shapes.geometryAt(row));
        }

        @Override
        public @Nullable Object value(GeometryVector shapes, int row) {
            return shapes.isNull(row) ? null : ofShape(shapes, row);
        }
    }

    /** {@code ST_GeoHash}, which only points within 180° have. */
    record Cell(String column, int length) implements ShapeFunction {
        static final int GREATEST_LONGITUDE = 180;

        @Override
        public @Nullable Object ofShape(GeometryVector shapes, int row) {
            return shapes.isPoint(row) && Math.abs(shapes.x(row)) <= GREATEST_LONGITUDE
                    ? Geohash.encode(shapes.x(row), shapes.y(row), length)
                    : null;
        }
    }

    static ShapeFunction of(SpatialCall call) {
        return switch (call.name()) {
            case "st_distancesphere" -> metres(call);
            case "st_distance" -> {
                call.requireArguments(2);
                Field column = call.column(call.columnSide());
                yield new Distance(column.name(), ShapeLiterals.beside(column, call));
            }
            case "st_x" -> new Ordinate(onlyColumn(call), GeometryVector.X);
            case "st_y" -> new Ordinate(onlyColumn(call), GeometryVector.Y);
            case "st_astext" -> new Text(onlyColumn(call));
            case "st_geohash" -> cell(call);
            default ->
                throw call.tooGeneral("the functions that give a value are ST_DistanceSphere, ST_Distance, ST_X, ST_Y,"
                        + " ST_AsText and ST_GeoHash");
        };
    }

    private static Metres metres(SpatialCall call) {
        call.requireArguments(2);
        Field column = onSphere(call.column(call.columnSide()), call);
        if (!(ShapeLiterals.beside(column, call) instanceof Point place) || place.isEmpty()) {
            throw call.wrong("distances on the sphere are measured from a point");
        }
        ShapeChecks.requirePosition(column.type(), place.getX(), place.getY());
        return new Metres(column.name(), place.getX(), place.getY());
    }

    private static Cell cell(SpatialCall call) {
        call.requireArguments(2);
        double length = call.number(1);
        if (length < 1 || length > Geohash.MAX_LENGTH || length != Math.rint(length)) {
            throw call.wrong("a geohash has from 1 to " + Geohash.MAX_LENGTH + " characters");
        }
        return new Cell(onSphere(call.column(0), call).name(), (int) length);
    }

    private static String onlyColumn(SpatialCall call) {
        call.requireArguments(1);
        return call.column(0).name();
    }

    private static Field onSphere(Field column, SpatialCall call) {
        if (!column.type().system().isEmpty()) {
            throw call.wrong(
                    "it needs longitude and latitude, and column \"" + column.name() + "\" is " + column.type());
        }
        return column;
    }
}
