package io.staffa.format.internal.order;

/**
 * A stretch of rows in KD or STR order, and where to cut it in two. Cuts fall between blocklets, and then between a
 * blocklet's zones. They depend only on the rows, so a tile is cut alike in memory and on disk.
 *
 * @param axis that of the cut that made this tile, or -1
 * @param slabRows the rows in each of the slabs that STR is cutting along that axis
 */
public record Tile(Rule rule, long rows, int axis, long slabRows) {
    /** What all the tiles of one order share. */
    public record Rule(SpatialOrder.Kind kind, Axes axes, int blockletRows, int zoneRows) {
        public Tile whole(long rows) {
            return new Tile(this, rows, -1, 0);
        }
    }

    /** The rows with the least keys on an axis go to the first tile. */
    public record Cut(int axis, Tile first, Tile second) {}

    public boolean isLeaf() {
        return rows <= Math.min(rule.blockletRows, rule.zoneRows);
    }

    /** Cuts a tile that is no leaf, given the extent of its rows. */
    public Cut cut(AxisBounds extent) {
        long unit = rows > rule.blockletRows ? rule.blockletRows : rule.zoneRows;
        if (rule.kind == SpatialOrder.Kind.KD) {
            return halve(kdAxis(extent), unit);
        }
        if (axis >= 0 && rows > slabRows) {
            return halve(axis, slabRows);
        }
        // A slab of one blocklet is tiled afresh, into zones.
        int next = rows <= rule.blockletRows && slabRows >= rule.blockletRows ? 0 : (axis + 1) % extent.axes();
        long units = countOf(rows, unit);
        long slabs = (long) Math.ceil(StrictMath.pow((double) units, 1.0 / (extent.axes() - next)));
        return halve(next, unit * countOf(units, Math.max(2, slabs)));
    }

    /** A geometry's axes share a unit, so the longer is cut. Other columns do not, and take turns. */
    private int kdAxis(AxisBounds extent) {
        if (rule.axes.geometry()) {
            return extent.radius(1) > extent.radius(0) ? 1 : 0;
        }
        int next = (axis + 1) % extent.axes();
        for (int tried = 0; tried < extent.axes() && extent.radius(next) == 0; tried++) {
            next = (next + 1) % extent.axes();
        }
        return next;
    }

    private Cut halve(int along, long step) {
        long first = countOf(rows, step) / 2 * step;
        return new Cut(along, new Tile(rule, first, along, step), new Tile(rule, rows - first, along, step));
    }

    private static long countOf(long rows, long step) {
        return (rows + step - 1) / step;
    }
}
