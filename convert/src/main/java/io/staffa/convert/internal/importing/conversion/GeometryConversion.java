package io.staffa.convert.internal.importing.conversion;

import io.staffa.convert.internal.importing.text.GeometryText;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Geometries;
import io.staffa.format.GeometryVector;
import io.staffa.format.TypeKind;

/** Converts shapes to and from WKT and WKB, or gives them the name of another system. Coordinates never change. */
record GeometryConversion(Field target) implements Conversion.Step {
    /** Returns whether values of a type can stand for shapes. */
    static boolean holdsShapes(DataType type) {
        return type.kind() == TypeKind.GEOMETRY || type.kind() == TypeKind.STRING || type.kind() == TypeKind.BINARY;
    }

    @Override
    public void append(ColumnVector in, int row, ColumnVector out) {
        if (in instanceof GeometryVector shapes) {
            out.append(
                    out.type().kind() == TypeKind.STRING
                            ? Geometries.toText(shapes.geometryAt(row))
                            : shapes.wkbAt(row));
        } else if (in.value(row) instanceof String text) {
            GeometryText.append(text, target, (GeometryVector) out);
        } else {
            GeometryText.appendWkb(((BytesVector) in).bytesAt(row), (GeometryVector) out);
        }
    }
}
