package io.staffa.convert.internal.importing.columnar;

import io.staffa.convert.internal.importing.source.UntypedColumns;
import io.staffa.format.Schema;
import java.util.Map;
import java.util.function.Consumer;

/** One file, whose metadata has been read. */
public interface ColumnarFile {
    /** Returns what messages call it. */
    String name();

    /** Returns the columns in the file's own order and types. */
    Schema schema();

    /** Returns what has the format's NULL type, which any type holds. */
    default UntypedColumns untyped() {
        return UntypedColumns.NONE;
    }

    /** Returns the PROJJSON of coordinate systems, by their names. */
    default Map<String, String> systems() {
        return Map.of();
    }

    long rowCount();

    /** Passes on every row, in order. A chunk is valid only during its call. */
    void read(Consumer<Chunk> sink);
}
