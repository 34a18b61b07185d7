package io.staffa.tools.internal.inspect;

import io.staffa.format.GeometryVector;
import io.staffa.format.TypeKind;
import io.staffa.reader.FileLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The box around all of a geometry column's shapes. */
record GeometryBox(double west, double south, double east, double north) {
    /** Returns null if the column at this position is of another type, or has no shape. */
    static @Nullable GeometryBox of(FileLayout layout, int position) {
        if (layout.columns().get(position).field().type().kind() != TypeKind.GEOMETRY) {
            return null;
        }
        List<FileLayout.Column> parts =
                layout.columns().subList(position + 1, layout.columns().size());
        FileLayout.Column x = parts.get(GeometryVector.X);
        FileLayout.Column y = parts.get(GeometryVector.Y);
        return x.min() instanceof Double west && y.min() instanceof Double south
                ? new GeometryBox(
                        west,
                        south,
                        greatest(x, parts.get(GeometryVector.X_MAX)),
                        greatest(y, parts.get(GeometryVector.Y_MAX)))
                : null;
    }

    /** A point has no far corner, so either column may hold the greatest. */
    private static double greatest(FileLayout.Column near, FileLayout.Column far) {
        return Math.max(max(near), max(far));
    }

    private static double max(FileLayout.Column column) {
        return column.max() instanceof Double max ? max : Double.NEGATIVE_INFINITY;
    }
}
