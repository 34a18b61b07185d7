package io.staffa.hadoop.mapred;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The value that {@code mapred} fills again for each record. */
public final class Holder<T> {
    private @Nullable T value;

    /** Returns the current record, which is valid until the next is read. */
    public T value() {
        return requireNonNull(value, "No record has been read");
    }

    /** Replaces the record. */
    public void hold(T record) {
        value = record;
    }
}
