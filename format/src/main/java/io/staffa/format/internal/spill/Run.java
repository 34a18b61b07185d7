package io.staffa.format.internal.spill;

import io.staffa.format.internal.Batches;

/** Rows on disk, which go when this is closed. */
public interface Run extends AutoCloseable {
    /** Starts reading the rows from the first. Close that before this. */
    Batches read();

    @Override
    void close();
}
