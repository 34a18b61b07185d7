package io.staffa.convert.internal.importing.columnar;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.StaffaException;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How GeoParquet and GeoArrow store shapes: as bytes, as text, or as lists of positions. */
public enum ShapeEncoding {
    WKB(0, 0),
    WKT(0, 0),
    POINT(1, 0),
    LINESTRING(2, 1),
    POLYGON(3, 2),
    MULTIPOINT(4, 1),
    MULTILINESTRING(5, 2),
    MULTIPOLYGON(6, 3);

    private static final int ISO_Z = 1000;
    private static final int ISO_M = 2000;
    private static final int LITTLE_ENDIAN = 1;

    private final int wkbCode;
    /** How many lists lie around a position. */
    private final int lists;

    ShapeEncoding(int wkbCode, int lists) {
        this.wkbCode = wkbCode;
        this.lists = lists;
    }

    /** Takes GeoParquet's name or GeoArrow's. */
    static @Nullable ShapeEncoding named(String name) {
        return Arrays.stream(values())
                .filter(encoding ->
                        name.equalsIgnoreCase(encoding.name()) || name.equalsIgnoreCase("geoarrow." + encoding.name()))
                .findFirst()
                .orElse(null);
    }

    /** Metadata outlives a column that a program has replaced, so the type must agree. */
    boolean fits(DataType stored) {
        if (wkbCode == 0) {
            return stored.equals(this == WKB ? DataType.BINARY : DataType.STRING);
        }
        DataType position = stored;
        for (int i = 0; i < lists; i++) {
            if (position.kind() != TypeKind.ARRAY) {
                return false;
            }
            position = position.elementType();
        }
        return position.kind() == TypeKind.STRUCT
                ? String.join(",", position.fields().names()).matches("x,y(,z)?(,m)?")
                        && position.fields().fields().stream()
                                .allMatch(field -> field.type().equals(DataType.DOUBLE))
                : position.equals(DataType.array(DataType.DOUBLE));
    }

    /**
     * Returns lists of positions as WKB.
     *
     * @param interleaved the ordinates of positions that are lists, such as {@code xyz}; a struct names its own
     */
    byte[] toWkb(ColumnVector stored, int row, String interleaved) {
        DataType position = stored.type();
        for (int i = 0; i < lists; i++) {
            position = position.elementType();
        }
        String ordinates = position.kind() == TypeKind.STRUCT
                ? String.join("", position.fields().names())
                : interleaved;
        ByteWriter out = new ByteWriter();
        writeShape(stored, row, ordinates, out);
        return out.toByteArray();
    }

    private void writeShape(ColumnVector in, int row, String ordinates, ByteWriter out) {
        out.writeByte(LITTLE_ENDIAN);
        out.writeInt(wkbCode + (ordinates.contains("z") ? ISO_Z : 0) + (ordinates.contains("m") ? ISO_M : 0));
        writeBody(in, row, lists, ordinates, out);
    }

    private void writeBody(ColumnVector in, int row, int depth, String ordinates, ByteWriter out) {
        requirePresent(in, row);
        if (in instanceof StructVector position) {
            position.fields().forEach(ordinate -> writeOrdinate(ordinate, row, out));
            return;
        }
        ListVector list = (ListVector) in;
        int start = list.starts()[row];
        int length = list.lengths()[row];
        if (depth > 0) {
            out.writeInt(length);
        } else if (length != ordinates.length()) {
            throw new StaffaException("a position has " + length + " ordinates instead of " + ordinates);
        }
        for (int i = start; i < start + length; i++) {
            if (depth == 0) {
                writeOrdinate(list.elements(), i, out);
            } else {
                switch (this) {
                    case MULTIPOINT -> POINT.writeShape(list.elements(), i, ordinates, out);
                    case MULTILINESTRING -> LINESTRING.writeShape(list.elements(), i, ordinates, out);
                    case MULTIPOLYGON -> POLYGON.writeShape(list.elements(), i, ordinates, out);
                    default -> writeBody(list.elements(), i, depth - 1, ordinates, out);
                }
            }
        }
    }

    private static void writeOrdinate(ColumnVector in, int row, ByteWriter out) {
        requirePresent(in, row);
        out.writeLong(Double.doubleToRawLongBits(((LongVector) in).doubleAt(row)));
    }

    private static void requirePresent(ColumnVector in, int row) {
        if (in.isNull(row)) {
            throw new StaffaException("a part of the shape is NULL");
        }
    }
}
