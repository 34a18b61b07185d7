package io.staffa.hadoop.internal.input;

import org.jspecify.annotations.Nullable;

/** A source of records. */
public interface Cursor<T> {
    /** Returns the next record, or null at the end. */
    @Nullable
    T next();
}
