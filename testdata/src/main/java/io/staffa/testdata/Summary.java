package io.staffa.testdata;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The exact aggregates of some values. All but the counts are null over no values. */
public final class Summary {
    private final List<Object> values;

    /** Summarises the values that are not NULL. */
    public Summary(List<@Nullable Object> column) {
        values = column.stream()
                .filter(Objects::nonNull)
                .map(Objects::requireNonNull)
                .toList();
    }

    /** Returns how many values are not NULL. */
    public long count() {
        return values.size();
    }

    /** Returns how many values differ from each other. */
    public long countDistinct() {
        Set<Object> distinct = new TreeSet<>(Values::compare);
        distinct.addAll(values);
        return distinct.size();
    }

    /** Returns the least value that at least this fraction of the values are not above, as {@link Values#canonical}. */
    public @Nullable Object quantileDisc(BigDecimal fraction) {
        List<Object> sorted = values.stream().sorted(Values::compare).toList();
        BigDecimal needed = fraction.multiply(BigDecimal.valueOf(count()));
        for (int taken = 1; taken <= sorted.size(); taken++) {
            if (BigDecimal.valueOf(taken).compareTo(needed) >= 0) {
                return Values.canonical(sorted.get(taken - 1));
            }
        }
        return null;
    }

    /** Returns the least value; of several equal ones, the first. */
    public @Nullable Object min() {
        return values.stream().min(Values::compare).orElse(null);
    }

    /** Returns the greatest value; of several equal ones, the first. */
    public @Nullable Object max() {
        return values.stream().max(Values::compare).orElse(null);
    }

    /** Returns the exact sum as a BigDecimal, or as a Double if NaN or an infinity takes part. */
    public @Nullable Number sum() {
        BigDecimal finite = BigDecimal.ZERO;
        double beyondFinite = 0;
        for (Object value : values) {
            Number number = (Number) value;
            if (Double.isFinite(number.doubleValue())) {
                finite = finite.add(Values.exact(number));
            } else {
                beyondFinite += number.doubleValue();
            }
        }
        if (values.isEmpty()) {
            return null;
        }
        return Double.isFinite(beyondFinite) ? finite : Double.valueOf(beyondFinite);
    }

    /** Returns the exact mean, rounded to a double. */
    public @Nullable Double mean() {
        Number sum = sum();
        if (sum instanceof BigDecimal exact) {
            return exact.divide(BigDecimal.valueOf(count()), MathContext.DECIMAL128)
                    .doubleValue();
        }
        return (Double) sum;
    }

    /**
     * Returns how far from the exact sum adding the finite values as doubles can stray, in any order. That is infinite
     * if some order overflows.
     */
    public double floatingSumError() {
        double magnitudes = values.stream()
                .mapToDouble(value -> Math.abs(((Number) value).doubleValue()))
                .filter(Double::isFinite)
                .reduce(0, Double::sum);
        return count() * Math.ulp(2 * magnitudes);
    }
}
