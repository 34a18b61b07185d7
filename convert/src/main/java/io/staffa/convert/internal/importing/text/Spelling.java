package io.staffa.convert.internal.importing.text;

import org.jspecify.annotations.Nullable;

/** What the user has said about how values are written. What is null is worked out from the values. */
public record Spelling(
        @Nullable NumberStyle numberStyle, @Nullable DatePattern datePattern, NullMarkers nulls) {
    public static final Spelling UNKNOWN = new Spelling(null, null, NullMarkers.USUAL);
}
