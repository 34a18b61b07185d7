package io.staffa.tools.internal.duckdb;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.Filter.Relation;
import io.staffa.format.Geohash;
import io.staffa.format.Geometries;
import io.staffa.format.GeometryVector;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.spatial.ShapeChecks;
import io.staffa.format.internal.spatial.WkbEncoder;
import io.staffa.tools.internal.duckdb.arrow.Callbacks;
import io.staffa.tools.internal.duckdb.arrow.Systems;
import io.staffa.tools.internal.sql.ShapeFunction;
import io.staffa.tools.internal.sql.ShapeFunction.Ordinate;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

/** Gives DuckDB the {@code ST_} functions, as macros over Staffa's own code, so that they mean the same in any query. */
final class ShapeFunctions {
    static final String SHAPE = "staffa_shape";
    static final String RELATES = "staffa_relates";
    static final String METRES = "staffa_metres";

    private static final String COLUMN = "shape";

    private static final String MACROS = """
            CREATE MACRO staffa_text(g) AS staffa_shape(coalesce(st_crs(g), ''), hex(st_aswkb(g)));
            CREATE MACRO staffa_made(h) AS st_geomfromwkb(unhex(h)), (h, srid) AS st_setcrs(st_geomfromwkb(unhex(h)), $SYSTEM);
            CREATE MACRO st_point(x, y) AS staffa_made(staffa_point(x, y)), (x, y, srid) AS staffa_made(staffa_point(x, y), srid);
            CREATE MACRO st_makepoint(x, y) AS st_point(x, y);
            CREATE MACRO st_makeenvelope(w, s, e, n) AS staffa_made(staffa_box(w, s, e, n)),
                (w, s, e, n, srid) AS staffa_made(staffa_box(w, s, e, n), srid);
            CREATE MACRO st_geomfromtext(t) AS staffa_made(staffa_parse(t)), (t, srid) AS staffa_made(staffa_parse(t), srid);
            CREATE MACRO st_intersects(a, b) AS staffa_relates(staffa_text(a), staffa_text(b), 'INTERSECTS', 0);
            CREATE MACRO st_contains(a, b) AS staffa_relates(staffa_text(a), staffa_text(b), 'CONTAINS', 0);
            CREATE MACRO st_within(a, b) AS staffa_relates(staffa_text(a), staffa_text(b), 'WITHIN', 0);
            CREATE MACRO st_dwithin(a, b, d) AS staffa_relates(staffa_text(a), staffa_text(b), 'WITHIN_DISTANCE', d);
            CREATE MACRO st_distancesphere(a, b) AS staffa_metres(staffa_text(a), staffa_text(b));
            CREATE MACRO st_distance(a, b) AS staffa_distance(staffa_text(a), staffa_text(b));
            CREATE MACRO st_x(g) AS staffa_x(staffa_text(g));
            CREATE MACRO st_y(g) AS staffa_y(staffa_text(g));
            CREATE MACRO st_astext(g) AS staffa_wkt(staffa_text(g));
            CREATE MACRO st_geohash(g, n) AS staffa_geohash(staffa_text(g), n)""";

    private final ShapeArguments shapes;
    private final Database database;
    private final Callbacks callbacks;

    ShapeFunctions(ShapeArguments shapes, Database database, Callbacks callbacks) {
        this.shapes = shapes;
        this.database = database;
        this.callbacks = callbacks;
    }

    /** Returns the relation that holds with the two shapes the other way round. */
    static Relation mirrored(Relation relation) {
        return relation == Relation.CONTAINS
                ? Relation.WITHIN
                : relation == Relation.WITHIN ? Relation.CONTAINS : relation;
    }

    /** Returns the type of two shapes that are used together. Nothing is transformed, so they must agree. */
    static DataType commonType(DataType one, DataType other) {
        if (one.equals(ShapeArguments.ANY_SYSTEM) || other.equals(ShapeArguments.ANY_SYSTEM)) {
            return one.equals(ShapeArguments.ANY_SYSTEM) ? other : one;
        }
        if (!one.system().equalsIgnoreCase(other.system())) {
            throw new StaffaException("Two shapes are in different coordinate systems: " + one + " and " + other);
        }
        return one;
    }

    /** Takes the one SRID that the query spells shapes in, as a type cannot depend on a macro's argument. */
    void register(int srid) throws SQLException {
        Class<?> text = String.class;
        Class<?> number = Double.class;
        define(SHAPE, text, row -> shapes.of(row.text(0), row.text(1), row.isAlone()), text, text);
        define("staffa_point", text, row -> hexOf(Geometries.point(row.number(0), row.number(1))), number, number);
        define(
                "staffa_box",
                text,
                row -> hexOf(Geometries.box(row.number(0), row.number(1), row.number(2), row.number(3))),
                number,
                number,
                number,
                number);
        define("staffa_parse", text, row -> hexOf(Geometries.parse(row.text(0))), text);
        define(RELATES, Boolean.class, ShapeFunctions::relates, text, text, text, number);
        define(METRES, number, ShapeFunctions::metres, text, text);
        define("staffa_distance", number, ShapeFunctions::distance, text, text);
        define("staffa_x", number, row -> new Ordinate("", GeometryVector.X).value(row.shape(0), 0), text);
        define("staffa_y", number, row -> new Ordinate("", GeometryVector.Y).value(row.shape(0), 0), text);
        define("staffa_wkt", text, row -> new ShapeFunction.Text(COLUMN).value(row.shape(0), 0), text);
        define("staffa_geohash", text, ShapeFunctions::geohash, text, number);
        database.run(MACROS.replace("$SYSTEM", Database.literal(Systems.definitionOf("EPSG:" + srid))));
    }

    private void define(
            String name, Class<?> result, Function<Arguments, @Nullable Object> function, Class<?>... parameters)
            throws SQLException {
        var unused = DuckDBFunctions.scalarFunction()
                .withName(name)
                .withParameters(parameters)
                .withReturnType(result)
                .withVectorizedFunction((in, out) -> callbacks.call(() -> apply(function, in, out)))
                .register(database.connection());
    }

    private boolean apply(
            Function<Arguments, @Nullable Object> function, DuckDBDataChunkReader in, DuckDBWritableVector out) {
        Arguments arguments = new Arguments(in);
        for (; arguments.row < in.rowCount(); arguments.row++) {
            Object value = arguments.hasNull() ? null : function.apply(arguments);
            if (value instanceof Boolean truth) {
                out.setBoolean(arguments.row, truth);
            } else if (value instanceof Double number) {
                out.setDouble(arguments.row, number);
            } else if (value instanceof String text) {
                out.setString(arguments.row, text);
            } else {
                out.setNull(arguments.row);
            }
        }
        return true;
    }

    private static String hexOf(Geometry shape) {
        if (!Arrays.stream(shape.getCoordinates()).allMatch(Coordinate::isValid)) {
            throw new StaffaException("A shape's coordinates must be finite");
        }
        return HexFormat.of().formatHex(WkbEncoder.encode(shape));
    }

    /** Preparing a test costs more than running it, so it is made of the shape that repeats. */
    private static Object relates(Arguments row) {
        int target = row.repeats(1) || !row.repeats(0) ? 1 : 0;
        List<Object> key = List.of(target, row.text(target), row.number(3));
        DataType type = commonType(row.shape(0).type(), row.shape(1).type());
        if (row.test == null || !key.equals(row.tested)) {
            Relation relation = Relation.valueOf(row.text(2));
            row.test = new Filter.Spatial(
                            COLUMN,
                            target == 1 ? relation : mirrored(relation),
                            row.shape(target).geometryAt(0),
                            row.number(3))
                    .testOf(type);
            row.tested = key;
        }
        return row.test.matches(row.shape(1 - target), 0);
    }

    private static @Nullable Object metres(Arguments row) {
        requireSphere(commonType(row.shape(0).type(), row.shape(1).type()), "ST_DistanceSphere");
        if (!row.shape(0).hasShape(0) || !row.shape(1).hasShape(0)) {
            return null;
        }
        int from = row.shape(1).isPoint(0) ? 1 : 0;
        GeometryVector point = row.shape(from);
        if (!point.isPoint(0)) {
            throw new StaffaException("ST_DistanceSphere measures from a point, and neither shape is one");
        }
        for (int side = 0; side < 2; side++) {
            ShapeChecks.requirePosition(
                    DataType.GEOMETRY, row.shape(side).x(0), row.shape(side).y(0));
        }
        return row.shape(1 - from).distanceSphere(0, point.x(0), point.y(0));
    }

    private static @Nullable Object distance(Arguments row) {
        var unused = commonType(row.shape(0).type(), row.shape(1).type());
        return new ShapeFunction.Distance(COLUMN, row.shape(1).geometryAt(0)).value(row.shape(0), 0);
    }

    private static @Nullable Object geohash(Arguments row) {
        requireSphere(row.shape(0).type(), "ST_GeoHash");
        double length = row.number(1);
        if (length < 1 || length > Geohash.MAX_LENGTH || length != Math.rint(length)) {
            throw new StaffaException("A geohash has from 1 to " + Geohash.MAX_LENGTH + " characters");
        }
        return new ShapeFunction.Cell(COLUMN, (int) length).value(row.shape(0), 0);
    }

    private static void requireSphere(DataType type, String function) {
        if (!type.system().isEmpty() && !type.equals(ShapeArguments.ANY_SYSTEM)) {
            throw new StaffaException(function + " needs longitude and latitude, and is given " + type);
        }
    }

    /** One row of a call's arguments. A shape that is the same as in the row before is not read again. */
    private final class Arguments {
        long row;
        Filter.@Nullable ShapeTest test;
        List<Object> tested = List.of();
        private final DuckDBDataChunkReader rows;
        private final @Nullable String[] texts = new String[2];
        private final GeometryVector[] read = new GeometryVector[2];
        private final long[] readAt = {-1, -1};
        private final boolean[] repeats = new boolean[2];

        Arguments(DuckDBDataChunkReader rows) {
            this.rows = rows;
        }

        boolean isAlone() {
            return rows.rowCount() == 1;
        }

        boolean hasNull() {
            for (int column = 0; column < rows.columnCount(); column++) {
                if (rows.vector(column).isNull(row)) {
                    return true;
                }
            }
            return false;
        }

        String text(int column) {
            return rows.vector(column).getString(row);
        }

        double number(int column) {
            return rows.vector(column).getDouble(row);
        }

        GeometryVector shape(int column) {
            if (readAt[column] != row) {
                String text = text(column);
                repeats[column] = text.equals(texts[column]);
                read[column] = repeats[column] ? read[column] : shapes.read(text);
                texts[column] = text;
                readAt[column] = row;
            }
            return read[column];
        }

        boolean repeats(int column) {
            var unused = shape(column);
            return repeats[column];
        }
    }
}
