package io.staffa.convert.internal.importing.columnar;

import io.staffa.format.Schema;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** One file, whose metadata has been read. */
public interface ColumnarFile {
    Path path();

    /** Returns the columns in the file's own order and types. */
    Schema schema();

    /** Returns whether a column has the format's NULL type, which any type holds. */
    default boolean isAlwaysNull(String column) {
        return false;
    }

    /** Returns the PROJJSON of coordinate systems, by their names. */
    default Map<String, String> systems() {
        return Map.of();
    }

    long rowCount();

    /** Passes on every row, in order. A chunk is valid only during its call. */
    void read(Consumer<Chunk> sink);
}
