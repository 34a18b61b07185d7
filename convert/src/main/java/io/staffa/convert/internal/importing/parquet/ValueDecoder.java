package io.staffa.convert.internal.importing.parquet;

import io.staffa.format.ColumnVector;
import org.apache.parquet.column.ColumnReader;

/** Adds a Parquet column's current value, which is not NULL, to a vector. */
interface ValueDecoder {
    void append(ColumnReader in, ColumnVector out);
}
