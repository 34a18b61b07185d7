package io.staffa.reader.internal.filter;

import io.staffa.format.GeometryVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.encoding.Masks;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.spatial.BoxRegion;
import io.staffa.format.internal.spatial.Region;
import io.staffa.format.internal.value.FloatCodes;
import io.staffa.reader.internal.source.FileView;

/** Tests the selected rows of a geometry column. Points need only their two streams. */
final class SpatialTests {
    private SpatialTests() {}

    static void reject(Condition.InRegion test, FileView view, Workspace workspace, int[] mask) {
        if (test.pointsOnly() && !test.emptyMatches()) {
            rejectPoints(test, workspace, mask);
            return;
        }
        GeometryVector shapes = (GeometryVector) view.readWhole(workspace, test.column());
        for (int row = 0; row < shapes.size(); row++) {
            if (mask[row] >= 0 && !matches(test, shapes, row)) {
                mask[row] = Masks.REJECTED;
            }
        }
    }

    /** Rejects the points that are out of a region's reach, if a dearer test is to follow, and returns whether it did. */
    static boolean screen(Condition.InRegion test, Workspace workspace, int[] mask) {
        Box reach = test.region().reach();
        if (!test.pointsOnly() || !test.expected() || reach == null || test.region() instanceof BoxRegion) {
            return false;
        }
        rejectOutside(reach, test.x(), workspace, mask);
        return true;
    }

    private static void rejectOutside(Box box, int x, Workspace workspace, int[] mask) {
        if (box.west() > Double.NEGATIVE_INFINITY || box.east() < Double.POSITIVE_INFINITY) {
            rejectOutside(workspace.cursor(x), box.west(), box.east(), mask);
        }
        rejectOutside(workspace.cursor(x + GeometryVector.Y), box.south(), box.north(), mask);
    }

    private static boolean matches(Condition.InRegion test, GeometryVector shapes, int row) {
        return shapes.hasShape(row)
                ? test.region().matches(shapes, row) == test.expected()
                : test.emptyMatches() && !shapes.isNull(row);
    }

    /** Compares codes, in which the two zeros differ, and does not decode them if it can help it. */
    private static void rejectOutside(ColumnCursor coordinate, double least, double most, int[] mask) {
        long low = FloatCodes.ofDouble(least == 0 ? -0.0 : least);
        long high = FloatCodes.ofDouble(most == 0 ? 0.0 : most);
        if (coordinate.chunk().dictionary() == null && coordinate.rejectOutside(low, high, false, mask)) {
            return;
        }
        LongVector codes = (LongVector) coordinate.read();
        Masks.rejectOutside(codes.values(), codes.size(), low, high, mask);
        for (int row = 0; codes.mayHaveNulls() && row < codes.size(); row++) {
            mask[row] |= codes.isNull(row) ? Masks.REJECTED : 0;
        }
    }

    private static void rejectPoints(Condition.InRegion test, Workspace workspace, int[] mask) {
        if (test.expected() && test.region() instanceof BoxRegion region) {
            rejectOutside(region.box(), test.x(), workspace, mask);
            return;
        }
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
