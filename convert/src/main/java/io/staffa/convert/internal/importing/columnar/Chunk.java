package io.staffa.convert.internal.importing.columnar;

import io.staffa.format.ColumnVector;

/** Some of a file's rows, as its library holds them. */
public interface Chunk {
    int rowCount();

    /** Adds rows of a column to a vector of its type. A refused value is a {@code StaffaException} without a place. */
    void append(int column, int from, int count, ColumnVector out);
}
