package io.staffa.tools.internal.sql;

import io.staffa.format.Field;
import io.staffa.format.Geometries;
import java.util.Arrays;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

/** Reads the shapes that a query spells out. */
final class ShapeLiterals {
    private static final String LONGITUDE_LATITUDE = "EPSG:4326";
    private static final String MAKERS = "ST_Point, ST_MakePoint, ST_MakeEnvelope or ST_GeomFromText";

    private ShapeLiterals() {}

    /** Returns the shape that a call sets beside its column. */
    static Geometry beside(Field column, SpatialCall outer) {
        SpatialCall call = SpatialCall.of(outer.arguments().get(1 - outer.columnSide()), outer.operands());
        if (call == null) {
            throw outer.tooGeneral("write its shape with " + MAKERS);
        }
        Geometry shape = switch (call.name()) {
            case "st_point" -> {
                requireArgumentsOrSystem(call, 2, column);
                yield Geometries.point(call.number(0), call.number(1));
            }
            case "st_makepoint" -> {
                call.requireArguments(2);
                yield Geometries.point(call.number(0), call.number(1));
            }
            case "st_makeenvelope" -> {
                requireArgumentsOrSystem(call, 4, column);
                yield Geometries.box(call.number(0), call.number(1), call.number(2), call.number(3));
            }
            case "st_geomfromtext" -> {
                requireArgumentsOrSystem(call, 1, column);
                yield Geometries.parse(call.operands().string(call.arguments().get(0)));
            }
            default -> throw call.tooGeneral("write a shape with " + MAKERS);
        };
        if (!Arrays.stream(shape.getCoordinates()).allMatch(Coordinate::isValid)) {
            throw call.wrong("its coordinates must be finite");
        }
        return shape;
    }

    /** One more argument is an SRID. Nothing is transformed, so it has to be the column's. */
    private static void requireArgumentsOrSystem(SpatialCall call, int count, Field column) {
        if (call.arguments().size() != count + 1) {
            call.requireArguments(count);
            return;
        }
        String system = column.type().system().isEmpty()
                ? LONGITUDE_LATITUDE
                : column.type().system();
        if (!system.equalsIgnoreCase("EPSG:" + call.arguments().get(count))) {
            throw call.wrong("its SRID is not that of column \"" + column.name() + "\", which is in "
                    + Unsupported.shorten(system));
        }
    }
}
