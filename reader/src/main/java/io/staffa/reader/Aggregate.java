package io.staffa.reader;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A function of many rows, and the name of its column in the result. All but {@code count()} skip NULL, and all
 * but the counts are NULL over no values.
 */
public final class Aggregate {
    /** What is computed. */
    public enum Function {
        COUNT,
        SUM,
        MIN,
        MAX,
        AVG
    }

    private final Function function;
    private final @Nullable String column;
    private final String name;

    private Aggregate(Function function, @Nullable String column, String name) {
        this.function = function;
        this.column = column;
        this.name = name;
    }

    private static Aggregate of(Function function, String column) {
        return new Aggregate(function, column, function.name().toLowerCase(Locale.ROOT) + "(" + column + ")");
    }

    /** Counts rows, as a BIGINT named {@code count(*)}. */
    public static Aggregate count() {
        return new Aggregate(Function.COUNT, null, "count(*)");
    }

    /** Counts a column's values, as a BIGINT. */
    public static Aggregate count(String column) {
        return of(Function.COUNT, column);
    }

    /** Adds up a numeric column: floats as a DOUBLE, the others exactly, as a DECIMAL of 38 digits. */
    public static Aggregate sum(String column) {
        return of(Function.SUM, column);
    }

    /** Finds a column's least value. */
    public static Aggregate min(String column) {
        return of(Function.MIN, column);
    }

    /** Finds a column's greatest value. */
    public static Aggregate max(String column) {
        return of(Function.MAX, column);
    }

    /** Finds a numeric column's mean, as a DOUBLE. */
    public static Aggregate avg(String column) {
        return of(Function.AVG, column);
    }

    /** Returns this aggregate under another name. The default is like {@code sum(delay)}. */
    public Aggregate as(String name) {
        return new Aggregate(function, column, name);
    }

    /** Returns what is computed. */
    public Function function() {
        return function;
    }

    /** Returns the column that it is computed from, or null for {@code count()}. */
    public @Nullable String column() {
        return column;
    }

    /** Returns its name in the result. */
    public String name() {
        return name;
    }

    @Override
    public String toString() {
        return name;
    }
}
