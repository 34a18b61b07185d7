package io.staffa.format.internal.io;

import org.jspecify.annotations.Nullable;

/** A part of a file, as an error names it. The blocklet is negative where there is none. */
public record Place(String part, @Nullable String column, int blocklet) {
    public static Place of(String part) {
        return new Place(part, null, -1);
    }

    public Place withPart(String otherPart) {
        return new Place(otherPart, column, blocklet);
    }

    @Override
    public String toString() {
        return part
                + (column == null ? "" : " of column \"" + column + "\"")
                + (blocklet < 0 ? "" : " in blocklet " + blocklet);
    }
}
