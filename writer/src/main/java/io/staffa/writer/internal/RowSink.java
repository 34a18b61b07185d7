package io.staffa.writer.internal;

import io.staffa.format.Batch;
import io.staffa.format.storage.OutputFile;

/** A stage that takes rows. */
interface RowSink extends AutoCloseable {
    /** Takes a copy of some rows. */
    void add(Batch rows);

    /** Writes whatever is left, and returns the complete file, not yet published. The sink still owns it. */
    OutputFile finish();

    /** Frees everything, and removes the file unless it was published. */
    @Override
    void close();
}
