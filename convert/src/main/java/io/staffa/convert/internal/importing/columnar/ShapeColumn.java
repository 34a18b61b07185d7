package io.staffa.convert.internal.importing.columnar;

import static java.util.Objects.requireNonNull;

import io.staffa.convert.internal.importing.text.GeometryText;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.GeometryVector;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * A column that holds shapes in another type.
 *
 * @param curved whether its edges follow the Earth's surface
 * @param interleaved the ordinates of positions that are lists, such as {@code xyz}
 */
public record ShapeColumn(ShapeEncoding encoding, DataType type, boolean curved, String interleaved) {
    public static ShapeColumn ofWkb(String system, boolean curved) {
        return new ShapeColumn(ShapeEncoding.WKB, DataType.geometry(system), curved, "");
    }

    /**
     * Returns how to read a column, or null to keep it as stored. A declaration applies at once, so that shapes which
     * the file's own type refuses get in.
     */
    public @Nullable ShapeColumn over(DataType stored, @Nullable DataType declared) {
        if (!encoding.fits(stored) || (declared != null && declared.kind() == stored.kind())) {
            return null;
        }
        return declared == null
                ? this
                : new ShapeColumn(encoding, declared.kind() == TypeKind.GEOMETRY ? declared : type, false, interleaved);
    }

    /** Adds a stored row, which may be NULL. */
    public void append(ColumnVector stored, int row, GeometryVector out) {
        if (stored.isNull(row)) {
            out.appendNull();
            return;
        }
        try {
            switch (encoding) {
                case WKB -> GeometryText.appendWkb(((BytesVector) stored).bytesAt(row), out);
                case WKT -> GeometryText.append((String) requireNonNull(stored.value(row)), Field.of("wkt", type), out);
                default -> out.append(encoding.toWkb(stored, row, interleaved));
            }
        } catch (StaffaException e) {
            throw new StaffaException(
                    e.getMessage() + ". Importer.schema gives the column another system, or keeps it as "
                            + stored.type(),
                    e);
        }
        int added = out.size() - 1;
        if (curved
                && out.hasShape(added)
                && !out.isPoint(added)
                && out.geometryAt(added).getDimension() > 0) {
            throw new StaffaException("the shape is geography, whose edges follow the Earth's surface, but those of a"
                    + " GEOMETRY are straight. With Importer.schema, declare it " + type
                    + " to take them as straight, or BINARY to keep its WKB");
        }
    }
}
