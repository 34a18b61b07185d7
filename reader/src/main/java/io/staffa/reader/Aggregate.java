package io.staffa.reader;

import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.reader.internal.aggregate.ResultFields;
import java.math.BigDecimal;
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
        COUNT_DISTINCT,
        SUM,
        MIN,
        MAX,
        AVG,
        QUANTILE_DISC
    }

    private final Function function;
    private final @Nullable String column;
    private final BigDecimal fraction;
    private final String name;

    private Aggregate(Function function, @Nullable String column, BigDecimal fraction, String name) {
        this.fraction = fraction;
        this.function = function;
        this.column = column;
        this.name = name;
    }

    private static Aggregate of(Function function, String column) {
        return new Aggregate(
                function, column, BigDecimal.ZERO, function.name().toLowerCase(Locale.ROOT) + "(" + column + ")");
    }

    /** Counts rows, as a BIGINT named {@code count(*)}. */
    public static Aggregate count() {
        return new Aggregate(Function.COUNT, null, BigDecimal.ZERO, "count(*)");
    }

    /** Counts a column's values, as a BIGINT. */
    public static Aggregate count(String column) {
        return of(Function.COUNT, column);
    }

    /** Counts a column's distinct values, as a BIGINT named like {@code count(DISTINCT origin)}. */
    public static Aggregate countDistinct(String column) {
        return new Aggregate(Function.COUNT_DISTINCT, column, BigDecimal.ZERO, "count(DISTINCT " + column + ")");
    }

    /**
     * Finds the least value of a column that at least this fraction of its values are not above, exactly. It is named
     * like {@code quantile_disc(delay, 0.5)}. The fraction, from 0 to 1, counts as the decimal that it prints as. Of
     * floats, a zero is given as 0.0 and any NaN as the usual one.
     */
    public static Aggregate quantileDisc(String column, double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new StaffaException("A quantile's fraction must be from 0 to 1, not " + fraction);
        }
        return new Aggregate(
                Function.QUANTILE_DISC,
                column,
                BigDecimal.valueOf(fraction),
                "quantile_disc(" + column + ", " + fraction + ")");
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
        return new Aggregate(function, column, fraction, name);
    }

    /** Returns what is computed. */
    public Function function() {
        return function;
    }

    /** Returns the column that it is computed from, or null for {@code count()}. */
    public @Nullable String column() {
        return column;
    }

    /** Returns a quantile's fraction, or 0. */
    public BigDecimal fraction() {
        return fraction;
    }

    /** Returns its name in the result. */
    public String name() {
        return name;
    }

    /**
     * Returns its column in the result of a query on some columns.
     *
     * @throws StaffaException if its own column is missing or does not suit it
     */
    public Field resultIn(Schema schema) {
        return ResultFields.of(this, schema);
    }

    @Override
    public String toString() {
        return name;
    }
}
