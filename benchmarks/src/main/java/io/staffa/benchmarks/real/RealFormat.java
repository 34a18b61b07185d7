package io.staffa.benchmarks.real;

import java.nio.file.Path;

/** A format in one configuration, for any real table. */
interface RealFormat {
    void write(RealTable table, Path file) throws Exception;

    /** Appends the file's rows, in its order, to a table of the same columns. */
    void read(Path file, RealTable table) throws Exception;
}
