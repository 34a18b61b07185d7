package io.staffa.benchmarks.real;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of real data. Values are Long, Double or String; a timestamp is its microseconds since 1970. */
record RealColumn(String name, Type type, List<@Nullable Object> values) {
    enum Type {
        BIGINT,
        DOUBLE,
        TIMESTAMP,
        STRING
    }

    boolean isNullable() {
        return values.contains(null);
    }

    /** Returns a column of this name and type, with no values yet. */
    RealColumn emptied() {
        return new RealColumn(name, type, new ArrayList<>());
    }
}
