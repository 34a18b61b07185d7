package io.staffa.format.internal.order;

/** Numbers the cells of a grid over an extent along a Hilbert or Z curve. Not thread-safe. */
public final class Curve {
    private static final int CODE_BITS = 62;
    private static final int MOST_BITS = 26;

    private final SpatialOrder.Kind kind;
    private final AxisBounds extent;
    private final int bits;
    private final int[] cell;

    public Curve(SpatialOrder.Kind kind, AxisBounds extent) {
        this.kind = kind;
        this.extent = extent;
        this.bits = Math.min(MOST_BITS, CODE_BITS / extent.axes());
        this.cell = new int[extent.axes()];
    }

    /** Returns each row's place on the curve, which is never negative. Rows with no coordinate at all come last. */
    public long[] codes(long[][] keys) {
        long[] codes = new long[keys[0].length];
        for (int row = 0; row < codes.length; row++) {
            boolean placed = false;
            for (int axis = 0; axis < cell.length; axis++) {
                placed |= keys[axis][row] != Axes.LAST;
                cell[axis] = step(axis, keys[axis][row]);
            }
            codes[row] = !placed
                    ? 1L << (bits * cell.length)
                    : kind == SpatialOrder.Kind.HILBERT ? hilbert() : interleaved();
        }
        return codes;
    }

    private int step(int axis, long key) {
        int last = (1 << bits) - 1;
        if (key <= extent.low(axis) || key >= extent.high(axis)) {
            return key == Axes.LAST || key > extent.low(axis) ? last : 0;
        }
        double offset = Axes.coordinateOf(key) / 2 - Axes.coordinateOf(extent.low(axis)) / 2;
        return Math.min(last, (int) (offset / extent.radius(axis) * (1 << bits)));
    }

    /** Skilling's method: undo each level's turn and mirroring, and read the bits as a Gray code. */
    private long hilbert() {
        int lead = cell[0];
        for (int bit = bits - 1; bit > 0; bit--) {
            int lower = (1 << bit) - 1;
            lead ^= lower & -((lead >>> bit) & 1);
            for (int axis = 1; axis < cell.length; axis++) {
                int set = -((cell[axis] >>> bit) & 1);
                int swapped = (lead ^ cell[axis]) & lower & ~set;
                lead ^= (lower & set) | swapped;
                cell[axis] ^= swapped;
            }
        }
        cell[0] = lead;
        long code = interleaved();
        for (int shift = 1; shift < Long.SIZE; shift *= 2) {
            code ^= code >>> shift;
        }
        return code;
    }

    private long interleaved() {
        long code = 0;
        for (int axis = 0; axis < cell.length; axis++) {
            long steps = cell[axis];
            for (int bit = 0, to = cell.length - 1 - axis; bit < bits; bit++, to += cell.length) {
                code |= ((steps >>> bit) & 1) << to;
            }
        }
        return code;
    }
}
