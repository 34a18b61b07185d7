package io.staffa.reader.internal.rows;

import io.staffa.format.GeometryVector;
import io.staffa.format.LongVector;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.format.internal.spatial.Sphere;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.value.FloatCodes;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Scanner;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the numbers of the nearest rows, by one best-first search over the boxes of blocklets and zones. */
final class NearestRows {
    private static final int WHOLE_BLOCKLET = -1;
    private static final int BYTES_PER_ROW = 48;
    private static final int MOST_GUESSED_ROWS = 128;

    /** A blocklet or zone. Its bound is rough while it still has its box, and is made tight only if it comes up. */
    private record Unit(
            double least, int blocklet, int zone, @Nullable Box box) implements Comparable<Unit> {
        @Override
        public int compareTo(Unit other) {
            return Double.compare(least, other.least);
        }
    }

    /** The furthest sorts first, and of those that tie, the last in the file. */
    private record Found(double metres, long row) implements Comparable<Found> {
        @Override
        public int compareTo(Found other) {
            return metres != other.metres ? Double.compare(other.metres, metres) : Long.compare(other.row, row);
        }
    }

    private final Nearness order;
    private final Sphere from;
    private final long limit;
    private final long memoryBudget;
    private final PriorityQueue<Unit> units = new PriorityQueue<>();
    private final PriorityQueue<Found> best = new PriorityQueue<>();
    /** No row further than this can be among the best. */
    private double reach = Double.POSITIVE_INFINITY;

    private boolean pointsOnly;

    NearestRows(Nearness order, long limit, long memoryBudget) {
        this.order = order;
        this.from = order.sphere();
        this.limit = limit;
        this.memoryBudget = memoryBudget;
    }

    long[] rank(Execution execution) {
        Scanner scanner = execution.scanner();
        StaffaFile file = scanner.workspace().file();
        pointsOnly = file.fileStatistics(
                        order.x() + GeometryVector.X_MAX, scanner.workspace().decoder())
                .isAllNull(0);
        for (int blocklet = 0; blocklet < file.blockletCount(); blocklet++) {
            offer(column -> file.column(column).statistics(), blocklet, blocklet, WHOLE_BLOCKLET);
        }
        int open = -1;
        for (Unit unit = units.poll(); unit != null && unit.least <= reach; unit = units.poll()) {
            if (unit.box != null) {
                units.add(new Unit(from.leastTo(unit.box), unit.blocklet, unit.zone, null));
                continue;
            }
            if (open != unit.blocklet) {
                open = scanner.open(unit.blocklet) ? unit.blocklet : -1;
            }
            if (open >= 0 && unit.zone == WHOLE_BLOCKLET) {
                for (int zone = 0; zone < file.blocklet(open).zones(); zone++) {
                    offer(scanner::zoneStatistics, zone, open, zone);
                }
            } else if (open >= 0 && scanner.moveToZone(unit.zone) && scanner.selectMatches()) {
                addZone(scanner);
            }
        }
        execution.note("Searched the boxes of blocklets and zones, nearest first");
        long[] rows = new long[best.size()];
        for (int i = rows.length - 1; i >= 0; i--) {
            rows[i] = best.remove().row;
        }
        return rows;
    }

    private void offer(IntFunction<Statistics> level, int unit, int blocklet, int zone) {
        Box box = Box.of(level, order.x(), unit, pointsOnly);
        double least = box == null ? Double.POSITIVE_INFINITY : from.roughlyLeastTo(box);
        if (least <= reach) {
            units.add(new Unit(least, blocklet, zone, box));
        }
    }

    private void addZone(Scanner scanner) {
        LongVector xs = (LongVector) scanner.cursor(order.x()).read();
        LongVector ys =
                (LongVector) scanner.cursor(order.x() + GeometryVector.Y).read();
        GeometryVector shapes =
                pointsOnly ? null : (GeometryVector) scanner.workspace().read(order.column());
        int[] rows = scanner.workspace().selection().rows();
        long first = scanner.zoneFirstRow();
        if (shapes == null && !xs.mayHaveNulls()) {
            addPoints(xs.values(), ys.values(), xs.size(), first, rows);
            return;
        }
        for (int i = 0; i < xs.size(); i++) {
            double x = FloatCodes.toDouble(xs.longAt(i));
            double y = FloatCodes.toDouble(ys.longAt(i));
            if (xs.isNull(i)) {
                add(Double.POSITIVE_INFINITY, first + rows[i]);
            } else if (shapes != null && !shapes.isPoint(i)) {
                if (from.leastTo(Box.of(shapes, i)) <= reach) {
                    add(from.metresTo(shapes.geometryAt(i)), first + rows[i]);
                }
            } else if (from.roughlyLeastTo(x, y) <= reach) {
                add(from.metresTo(x, y), first + rows[i]);
            }
        }
    }

    private void addPoints(long[] xs, long[] ys, int count, long first, int[] rows) {
        if (reach == Double.POSITIVE_INFINITY && limit > 0 && limit <= Math.min(count, MOST_GUESSED_ROWS)) {
            reach = guessReach(xs, ys, count);
        }
        // A metre is far more than rounding can move the edges of the band of latitudes that is within reach.
        double degrees = (reach + 1) / Sphere.METRES_PER_DEGREE;
        long south = FloatCodes.ofDouble(order.latitude() - degrees);
        long north = FloatCodes.ofDouble(order.latitude() + degrees);
        for (int i = 0; i < count; i++) {
            if (Long.compareUnsigned(ys[i] - south, north - south) <= 0) {
                double x = FloatCodes.toDouble(xs[i]);
                double y = FloatCodes.toDouble(ys[i]);
                if (from.roughlyLeastTo(x, y) <= reach) {
                    add(from.metresTo(x, y), first + rows[i]);
                }
            }
        }
    }

    /**
     * Any {@code limit} rows bound the reach. Taking those that are nearest on a flat map bounds it well, and saves
     * most rows the trigonometry.
     */
    private double guessReach(long[] xs, long[] ys, int count) {
        int last = (int) limit - 1;
        double[] squares = new double[last + 1];
        int[] chosen = new int[last + 1];
        double shrink = Math.cos(Math.toRadians(order.latitude()));
        for (int i = 0; i < count; i++) {
            double east = (FloatCodes.toDouble(xs[i]) - order.longitude()) * shrink;
            double north = FloatCodes.toDouble(ys[i]) - order.latitude();
            double square = east * east + north * north;
            if (i <= last || square < squares[last]) {
                int at = Math.min(i, last);
                for (; at > 0 && squares[at - 1] > square; at--) {
                    squares[at] = squares[at - 1];
                    chosen[at] = chosen[at - 1];
                }
                squares[at] = square;
                chosen[at] = i;
            }
        }
        double furthest = 0;
        for (int i : chosen) {
            furthest = Math.max(furthest, from.metresTo(FloatCodes.toDouble(xs[i]), FloatCodes.toDouble(ys[i])));
        }
        return furthest;
    }

    private void add(double metres, long row) {
        if (metres > reach) {
            return;
        }
        best.add(new Found(metres, row));
        if (best.size() > limit) {
            best.remove();
        }
        if (best.size() == limit) {
            reach = best.element().metres;
        }
        if ((long) BYTES_PER_ROW * best.size() > memoryBudget) {
            throw new StaffaException("Ordering by distance needs more than its memory budget of " + memoryBudget
                    + " bytes. Add or lower a LIMIT, filter more, or allow more memory");
        }
    }
}
