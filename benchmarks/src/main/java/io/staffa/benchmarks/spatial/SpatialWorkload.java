package io.staffa.benchmarks.spatial;

import java.util.Locale;

/** What the spatial benchmark measures. */
public enum SpatialWorkload {
    BUILD("Staffa's whole rows, Lucene's points", Unit.MILLISECONDS),
    BUILD_POINTS("points and ids alone", Unit.MILLISECONDS),
    BOX("count in a box of 0.01 degrees", Unit.MICROSECONDS),
    CIRCLE("count within 1 km", Unit.MICROSECONDS),
    NEAREST("ids of the 10 nearest", Unit.MICROSECONDS),
    ROWS("whole rows in the box", Unit.MICROSECONDS),
    JOIN_WITHIN("pairs within 1 km", Unit.MILLISECONDS),
    JOIN_NEAREST("the 10 nearest to each probe", Unit.MILLISECONDS),
    JOIN_INTERSECTS("points in polygons", Unit.MILLISECONDS);

    private enum Unit {
        MILLISECONDS,
        MICROSECONDS
    }

    private final String description;
    private final Unit unit;

    SpatialWorkload(String description, Unit unit) {
        this.description = description;
        this.unit = unit;
    }

    /** Returns its name in options and reports. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String description() {
        return description;
    }

    String format(double millis) {
        return unit == Unit.MILLISECONDS
                ? String.format(Locale.ROOT, "%,.0f ms", millis)
                : String.format(Locale.ROOT, "%,.1f us", millis * 1e3);
    }
}
