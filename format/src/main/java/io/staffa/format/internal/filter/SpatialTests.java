package io.staffa.format.internal.filter;

import io.staffa.format.GeometryVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.encoding.Masks;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.spatial.Region;
import io.staffa.format.internal.value.FloatCodes;

/** Tests the selected rows of a geometry column. Points need only their two streams. */
final class SpatialTests {
    private SpatialTests() {}

    static void reject(Condition.InRegion test, Workspace workspace, int[] mask) {
        if (test.pointsOnly() && !test.emptyMatches()) {
            rejectPoints(test, workspace, mask);
            return;
        }
        GeometryVector shapes = (GeometryVector) workspace.read(test.column());
        for (int row = 0; row < shapes.size(); row++) {
            if (mask[row] >= 0 && !matches(test, shapes, row)) {
                mask[row] = Masks.REJECTED;
            }
        }
    }

    static boolean matches(Condition.InRegion test, GeometryVector shapes, int row) {
        return shapes.hasShape(row)
                ? test.region().matches(shapes, row) == test.expected()
                : test.emptyMatches() && !shapes.isNull(row);
    }

    private static void rejectPoints(Condition.InRegion test, Workspace workspace, int[] mask) {
        LongVector xs = (LongVector) workspace.cursor(test.x()).read();
        long[] x = xs.values();
        long[] y = ((LongVector) workspace.cursor(test.x() + GeometryVector.Y).read()).values();
        Region region = test.region();
        for (int row = 0; row < xs.size(); row++) {
            if (mask[row] >= 0
                    && (xs.isNull(row)
                            || region.matches(FloatCodes.toDouble(x[row]), FloatCodes.toDouble(y[row]))
                                    != test.expected())) {
                mask[row] = Masks.REJECTED;
            }
        }
    }
}
