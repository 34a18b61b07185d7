package io.staffa.benchmarks.contender.parquet;

import java.io.IOException;
import java.util.function.ToLongFunction;
import org.apache.parquet.io.api.Binary;

/** Reads one required column of one row group, forwards only. Row numbers count within the group. */
interface ColumnCursor {
    void seek(long row) throws IOException;

    /** Reads the next values; a string is turned into a number by {@code code}. */
    void read(long[] out, int count, ToLongFunction<Binary> code) throws IOException;
}
