package io.staffa.hadoop;

import org.jspecify.annotations.Nullable;

/** A source of records. */
interface Cursor<T> {
    /** Returns the next record, or null at the end. */
    @Nullable
    T next();
}
