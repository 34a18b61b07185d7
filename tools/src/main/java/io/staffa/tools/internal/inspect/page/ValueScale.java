package io.staffa.tools.internal.inspect.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Places values from 0 to 1 by their distance, not their rank: ranks would spread out the bounds of a shuffled column,
 * which all lie near its two ends. Text counts as a fraction whose digits are its bytes.
 */
final class ValueScale {
    private static final int TEXT_BYTES = 128;
    /** The room at each end for NaN and the infinities, if there are any. */
    private static final double MARGIN = 0.1;

    /** One value of a vector, which is not NULL. */
    record Value(ColumnVector vector, int row) {}

    private final BigDecimal least;
    private final BigDecimal span;
    private final double margin;

    ValueScale(List<Value> values) {
        List<BigDecimal> finite =
                values.stream().flatMap(value -> magnitude(value).stream()).toList();
        least = finite.stream().min(Comparator.naturalOrder()).orElse(BigDecimal.ZERO);
        span = finite.stream().max(Comparator.naturalOrder()).orElse(least).subtract(least);
        margin = finite.size() < values.size() ? MARGIN : 0;
    }

    double place(Value value) {
        Optional<BigDecimal> magnitude = magnitude(value);
        if (magnitude.isEmpty()) {
            return value.vector.value(value.row) instanceof Number number && number.doubleValue() < 0 ? 0 : 1;
        }
        double share = span.signum() == 0
                ? 0.5
                : magnitude
                        .get()
                        .subtract(least)
                        .divide(span, MathContext.DECIMAL32)
                        .doubleValue();
        return margin + share * (1 - 2 * margin);
    }

    /** Returns nothing for NaN and the infinities. */
    private static Optional<BigDecimal> magnitude(Value value) {
        Object object = value.vector.value(value.row);
        if (object instanceof BigDecimal decimal) {
            return Optional.of(decimal);
        }
        if (object instanceof Number number && value.vector.type().kind().isFloating()) {
            return Optional.of(number.doubleValue()).filter(Double::isFinite).map(BigDecimal::valueOf);
        }
        if (value.vector instanceof LongVector longs) {
            return Optional.of(BigDecimal.valueOf(longs.longAt(value.row)));
        }
        byte[] bytes = object instanceof byte[] binary
                ? binary
                : String.valueOf(object).getBytes(UTF_8);
        return Optional.of(new BigDecimal(new BigInteger(1, Arrays.copyOf(bytes, TEXT_BYTES))));
    }
}
