package io.staffa.reader.internal.rows;

import io.staffa.format.DataType;
import io.staffa.format.GeometryVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.encoding.Masks;
import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.format.internal.spatial.Sphere;
import io.staffa.format.internal.stats.Level;
import io.staffa.format.internal.value.FloatCodes;
import io.staffa.reader.internal.scan.Scanner;
import java.util.Arrays;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Ranks rows by their metres from a place. Rows without a shape come last. */
final class DistanceRanking implements Ranking<DistanceRanking.Bound> {
    private static final int MOST_GUESSED_ROWS = 128;

    /** The least distance of a unit. It is rough while it still has its box. */
    record Bound(double least, @Nullable Box box) {}

    /** The furthest sorts first, and of those that tie, the last in a scan. */
    private record Found(double metres, long row) implements Comparable<Found> {
        @Override
        public int compareTo(Found other) {
            return metres != other.metres ? Double.compare(other.metres, metres) : Long.compare(other.row, row);
        }
    }

    private final Nearness order;
    private final Sphere from;
    private final DataType shapeType;
    private final int limit;
    private final PriorityQueue<Found> best = new PriorityQueue<>();

    /** No row further than this can be among the best. */
    private volatile double reach = Double.POSITIVE_INFINITY;

    DistanceRanking(Schema table, Nearness order, int limit) {
        this.order = order;
        this.from = order.sphere();
        this.shapeType = table.field(order.column()).type();
        this.limit = limit;
    }

    @Override
    public Bound boundOf(Level level, int unit) {
        if (level.of(order.x()) == null) {
            return new Bound(0, null);
        }
        Box box = Box.of(level, order.x(), unit, false);
        return new Bound(box == null ? Double.POSITIVE_INFINITY : from.roughlyLeastTo(box), box);
    }

    @Override
    public int[] columns() {
        return new int[] {order.column()};
    }

    /** Rows that lie near each other mostly share a unit. */
    @Override
    public int likelyUnits() {
        return 2;
    }

    @Override
    public @Nullable Bound tightened(Bound bound) {
        return bound.box == null ? null : new Bound(from.leastTo(bound.box), null);
    }

    @Override
    public int compare(Bound one, Bound other) {
        return Double.compare(one.least, other.least);
    }

    @Override
    public boolean isOutranked(Bound bound, long leastId) {
        return bound.least > reach;
    }

    @Override
    public synchronized void add(Scanner scanner) {
        boolean pointsOnly = scanner.blockletLevel()
                .require(order.x() + GeometryVector.X_MAX)
                .isAllNull(scanner.blocklet());
        if (pointsOnly && reach < Double.POSITIVE_INFINITY && !narrowToBand(scanner)) {
            return;
        }
        LongVector xs = (LongVector) scanner.read(order.x());
        LongVector ys = (LongVector) scanner.read(order.x() + GeometryVector.Y);
        GeometryVector shapes = pointsOnly
                ? null
                : (GeometryVector) scanner.plan().view().readAs(scanner.workspace(), order.column(), shapeType);
        int[] rows = scanner.selection().rows();
        long first = scanner.idOf(scanner.zoneFirstRow());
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

    /** Selects the points whose latitudes are within reach, and returns whether there are any. In a sparse zone, few are. */
    private boolean narrowToBand(Scanner scanner) {
        LongVector ys = (LongVector) scanner.read(order.x() + GeometryVector.Y);
        int[] mask = scanner.workspace().mask();
        Arrays.fill(mask, 0, ys.size(), 0);
        Masks.rejectOutside(ys.values(), ys.size(), edgeOfBand(-1), edgeOfBand(1), mask);
        scanner.selection().keep(mask);
        return scanner.selection().count() > 0;
    }

    /** Returns the code of the latitude that is just out of reach, to the north or the south. */
    private long edgeOfBand(int sign) {
        Box band = from.bandWithin(reach);
        return FloatCodes.ofDouble(sign < 0 ? band.south() : band.north());
    }

    private void addPoints(long[] xs, long[] ys, int count, long first, int[] rows) {
        if (reach == Double.POSITIVE_INFINITY && limit > 0 && limit <= Math.min(count, MOST_GUESSED_ROWS)) {
            reach = guessReach(xs, ys, count);
        }
        long south = edgeOfBand(-1);
        long north = edgeOfBand(1);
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
        int last = limit - 1;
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
    }

    @Override
    public long[] finish() {
        long[] ids = new long[best.size()];
        for (int i = ids.length - 1; i >= 0; i--) {
            ids[i] = best.remove().row;
        }
        return ids;
    }
}
