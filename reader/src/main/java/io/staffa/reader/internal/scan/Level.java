package io.staffa.reader.internal.scan;

/** The index levels, in the order in which they are asked. */
enum Level {
    FILE_BOUNDS("file min/max"),
    KEY("sort key"),
    BLOCKLET_BOUNDS("blocklet min/max"),
    ZONE_BOUNDS("zone min/max"),
    INVERTED("inverted index");

    final String label;

    Level(String label) {
        this.label = label;
    }
}
