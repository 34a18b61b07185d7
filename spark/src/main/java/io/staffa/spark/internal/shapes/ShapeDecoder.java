package io.staffa.spark.internal.shapes;

import io.staffa.format.DataType;
import io.staffa.format.GeometryVector;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/** Reads WKB as a writer would, so that a function refuses and measures just what a stored column does. Thread-safe. */
final class ShapeDecoder implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final ThreadLocal<Map<String, GeometryVector>> VECTORS = ThreadLocal.withInitial(HashMap::new);

    private final String type;

    ShapeDecoder(DataType type) {
        this.type = type.toString();
    }

    /** Returns a vector of that one shape, which is valid until the thread's next call. */
    GeometryVector decode(byte[] wkb) {
        GeometryVector shapes = emptied();
        shapes.appendWkb(wkb, 0, wkb.length);
        return shapes;
    }

    byte[] pointAsWkb(double x, double y) {
        GeometryVector shapes = emptied();
        shapes.appendPoint(x, y);
        return shapes.wkbAt(0);
    }

    private GeometryVector emptied() {
        GeometryVector shapes = VECTORS.get().computeIfAbsent(type, text -> new GeometryVector(DataType.parse(text)));
        shapes.clear();
        return shapes;
    }
}
