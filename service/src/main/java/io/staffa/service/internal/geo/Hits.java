package io.staffa.service.internal.geo;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.GeometryVector;
import io.staffa.format.Schema;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.resp.Reply;
import io.staffa.service.internal.tables.Members;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The rows that a search has found, with their distances. It keeps little more than those that the reply can have. */
public final class Hits {
    public static final int MOST_ROWS = 100_000;

    private static final int SPARE_ROWS = 1024;

    private final Search search;
    private final Members members;
    private final int shapeColumn;
    private Batch rows;
    private double[] metres = {};
    private int[] order = {};

    /** The column is -1 if the search needs no shapes. */
    Hits(Search search, Schema columns, Members members, int shapeColumn) {
        this.search = search;
        this.members = members;
        this.shapeColumn = shapeColumn;
        this.rows = new Batch(columns);
    }

    public int size() {
        return (int) Math.min(search.count(), order.length);
    }

    public Batch rows() {
        return rows;
    }

    /** Returns where in the {@link #rows} the hit at some place of the reply lies. */
    public int rowOf(int hit) {
        return order[hit];
    }

    public double metresOf(int hit) {
        return metres[order[hit]];
    }

    public Position positionOf(int hit) {
        return requireNonNull(Position.of((GeometryVector) rows.column(shapeColumn), order[hit]));
    }

    /** Takes the rows of a batch that lie in the area, and returns whether it wants more. */
    boolean add(Batch found) {
        int first = rows.rowCount();
        if (search.area() instanceof Area.Box box) {
            GeometryVector shapes = (GeometryVector) found.column(shapeColumn);
            Position centre = search.centre();
            int[] inside = IntStream.range(0, found.rowCount())
                    .filter(row -> !shapes.isPoint(row)
                            || box.holds(centre.longitude(), centre.latitude(), shapes.x(row), shapes.y(row)))
                    .toArray();
            rows.appendRows(found, inside, 0, inside.length);
        } else {
            rows.appendRange(found, 0, found.rowCount());
        }
        if (shapeColumn >= 0) {
            measureFrom(first);
        }
        if (search.takesAny() && rows.rowCount() >= search.count()) {
            return false;
        }
        if ((rows.rowCount() - SPARE_ROWS) / 2 > search.count()) {
            keepBest();
        }
        if (Math.min(search.count(), rows.rowCount()) > MOST_ROWS || rows.sizeInBytes() > 4L * Reply.MOST_BYTES) {
            throw new Refusal("ERR the search finds over " + MOST_ROWS
                    + " rows, or too many bytes. Give a COUNT, or a smaller area");
        }
        return true;
    }

    /** Puts the rows in the order of the reply. */
    void finish() {
        order = new int[rows.rowCount()];
        if (search.order() == Search.Order.NONE) {
            Arrays.setAll(order, row -> row);
            return;
        }
        // A rounded distance and a row fit in one long. Only the few rows that round alike need comparing in full.
        long[] rough = new long[order.length];
        long sign = search.order() == Search.Order.FURTHEST ? -1 : 1;
        for (int row = 0; row < rough.length; row++) {
            rough[row] = ((sign * Float.floatToRawIntBits((float) metres[row])) << Integer.SIZE) | row;
        }
        Arrays.sort(rough);
        for (int hit = 0, first = 0; hit < rough.length; hit++) {
            order[hit] = (int) rough[hit];
            if (hit + 1 == rough.length || (rough[hit] ^ rough[hit + 1]) >>> Integer.SIZE != 0) {
                if (hit > first) {
                    sortInFull(first, hit + 1);
                }
                first = hit + 1;
            }
        }
    }

    private void sortInFull(int from, int to) {
        int[] sorted = Arrays.stream(order, from, to)
                .boxed()
                .sorted(this::compare)
                .mapToInt(row -> row)
                .toArray();
        System.arraycopy(sorted, 0, order, from, sorted.length);
    }

    /** Returns whether the first row past the count is as far away as the last one within it. */
    boolean hasTieForLastPlace() {
        return order.length > search.count() && metresOf(size()) == metresOf(size() - 1);
    }

    private void measureFrom(int first) {
        GeometryVector shapes = (GeometryVector) rows.column(shapeColumn);
        if (metres.length < rows.rowCount()) {
            metres = Arrays.copyOf(metres, 2 * rows.rowCount());
        }
        for (int row = first; row < rows.rowCount(); row++) {
            metres[row] = shapes.distanceSphere(
                    row, search.centre().longitude(), search.centre().latitude());
        }
    }

    private int compare(int one, int other) {
        int byDistance = Double.compare(metres[one], metres[other]);
        if (byDistance == 0) {
            return members.compare(rows, one, other);
        }
        return search.order() == Search.Order.FURTHEST ? -byDistance : byDistance;
    }

    private void keepBest() {
        finish();
        Batch best = new Batch(rows.schema());
        best.appendRows(rows, order, 0, size());
        metres = IntStream.range(0, size()).mapToDouble(this::metresOf).toArray();
        rows = best;
    }
}
