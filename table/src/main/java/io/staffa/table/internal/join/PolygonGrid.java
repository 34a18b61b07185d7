package io.staffa.table.internal.join;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.util.LinearComponentExtracter;

/**
 * Tests points against a polygon or multipolygon. Once it is tested often it gets a grid, in which a cell that no edge touches lies
 * wholly inside or outside, so that the cell's first point answers for all.
 */
final class PolygonGrid {
    private static final int TESTS_BEFORE_GRID = 64;
    private static final int LEAST_SIDE = 16;
    private static final int CELLS_PER_CORNER = 32;
    private static final int GREATEST_SIDE = 128;
    private static final byte UNKNOWN = 0;
    private static final byte INSIDE = 1;
    private static final byte OUTSIDE = 2;
    private static final byte EDGE = 3;

    private final Geometry polygon;
    private final Envelope box;
    private final IndexedPointInAreaLocator locator;
    /** A multipolygon's parts, which are tested singly, as overlaps would undo the locator's count of crossings. */
    private final PolygonGrid[] parts;

    private final int side;
    private final double columnsPerUnit;
    private final double rowsPerUnit;
    private byte @Nullable [] cells;
    private int tests;

    PolygonGrid(Geometry polygon) {
        this.polygon = polygon;
        this.box = polygon.getEnvelopeInternal();
        this.locator = new IndexedPointInAreaLocator(polygon);
        this.parts = new PolygonGrid[polygon.getNumGeometries() > 1 ? polygon.getNumGeometries() : 0];
        Arrays.setAll(parts, part -> new PolygonGrid(polygon.getGeometryN(part)));
        this.side = Math.max(LEAST_SIDE, Math.min(GREATEST_SIDE, (int)
                Math.sqrt((double) CELLS_PER_CORNER * polygon.getNumPoints())));
        this.columnsPerUnit = side / box.getWidth();
        this.rowsPerUnit = side / box.getHeight();
    }

    boolean covers(double x, double y) {
        if (!box.covers(x, y)) {
            return false;
        }
        if (cells == null) {
            if (++tests < TESTS_BEFORE_GRID) {
                return locate(x, y);
            }
            cells = markEdges();
        }
        int cell = row(y) * side + column(x);
        if (cells[cell] == UNKNOWN) {
            cells[cell] = locate(x, y) ? INSIDE : OUTSIDE;
        }
        return cells[cell] == EDGE ? locate(x, y) : cells[cell] == INSIDE;
    }

    private boolean locate(double x, double y) {
        for (PolygonGrid part : parts) {
            if (part.covers(x, y)) {
                return true;
            }
        }
        return parts.length == 0 && locator.locate(new Coordinate(x, y)) != Location.EXTERIOR;
    }

    /** Marks each edge's whole box. Rounding cannot miss a cell, as rows and columns never fall as coordinates rise. */
    private byte[] markEdges() {
        byte[] marks = new byte[side * side];
        for (Object ring : LinearComponentExtracter.getLines(polygon)) {
            Coordinate[] corners = ((Geometry) ring).getCoordinates();
            for (int i = 1; i < corners.length; i++) {
                Envelope edge = new Envelope(corners[i - 1], corners[i]);
                for (int row = row(edge.getMinY()); row <= row(edge.getMaxY()); row++) {
                    Arrays.fill(
                            marks, row * side + column(edge.getMinX()), row * side + column(edge.getMaxX()) + 1, EDGE);
                }
            }
        }
        return marks;
    }

    private int column(double x) {
        return Math.max(0, Math.min(side - 1, (int) ((x - box.getMinX()) * columnsPerUnit)));
    }

    private int row(double y) {
        return Math.max(0, Math.min(side - 1, (int) ((y - box.getMinY()) * rowsPerUnit)));
    }
}
