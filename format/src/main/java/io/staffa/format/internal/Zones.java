package io.staffa.format.internal;

/** The zone: the rows that are decoded together, and the finest unit with statistics. */
public final class Zones {
    public static final int ZONE_SHIFT = 10;
    public static final int ZONE_ROWS = 1 << ZONE_SHIFT;

    private Zones() {}

    public static int count(int rows) {
        return (rows + ZONE_ROWS - 1) >>> ZONE_SHIFT;
    }

    /** Returns the rows of one zone of {@code rows} rows in all; only the last is short. */
    public static int rowsIn(int zone, int rows) {
        return Math.min(ZONE_ROWS, rows - (zone << ZONE_SHIFT));
    }
}
