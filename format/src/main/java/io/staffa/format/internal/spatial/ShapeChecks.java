package io.staffa.format.internal.spatial;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.GeometryVector;
import io.staffa.format.StaffaException;
import java.util.List;

/** What a GEOMETRY column refuses. */
public final class ShapeChecks {
    private static final int GREATEST_LATITUDE = 90;

    private ShapeChecks() {}

    /**
     * Checks a position for a GEOMETRY type.
     *
     * @throws StaffaException if a coordinate is not finite, or a latitude is out of range
     */
    public static void requirePosition(DataType type, double x, double y) {
        Wkb.requireFinite(x, y);
        if (type.system().isEmpty() && Math.abs(y) > GREATEST_LATITUDE) {
            throw new StaffaException(
                    "The latitude " + y
                            + " is not from -90 to 90. Longitude comes first; for other coordinates, name their system, as in GEOMETRY(\"EPSG:3857\")");
        }
    }

    /**
     * Checks rows that may have been filled through the vector's fields.
     *
     * @throws StaffaException if one is not as appending its value would have made it
     */
    public static void requireValid(GeometryVector shapes) {
        GeometryVector expected = new GeometryVector(shapes.type());
        List<ColumnVector> parts = shapes.fields();
        BytesVector wkb = (BytesVector) parts.get(GeometryVector.WKB);
        for (int row = 0; row < shapes.size(); row++) {
            if (shapes.isNull(row)) {
                continue;
            }
            if (wkb.isNull(row)
                    && shapes.hasShape(row)
                    && !parts.get(GeometryVector.Y).isNull(row)
                    && shapes.isPoint(row)
                    && parts.get(GeometryVector.Y_MAX).isNull(row)) {
                requirePosition(shapes.type(), shapes.x(row), shapes.y(row));
                continue;
            }
            expected.clear();
            expected.appendWkb(wkb.data(), wkb.starts()[row], wkb.lengths()[row]);
            if (shapes.compare(row, expected, 0) != 0) {
                throw new StaffaException("the box of row " + row + " is not that of its shape");
            }
        }
    }
}
