package io.staffa.testdata.internal;

import io.staffa.format.DataType;
import io.staffa.testdata.Dice;
import io.staffa.testdata.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** How values repeat and follow each other along a column. */
public enum Arrangement {
    AS_DRAWN(6),
    CONSTANT(1),
    RUNS(2),
    FEW_DISTINCT(3),
    MANY_DISTINCT(2),
    SORTED(1),
    CHANGING(3);

    private final int weight;

    Arrangement(int weight) {
        this.weight = weight;
    }

    public static Arrangement any(Dice dice) {
        List<Arrangement> weighted = new ArrayList<>();
        for (Arrangement arrangement : values()) {
            weighted.addAll(Collections.nCopies(arrangement.weight, arrangement));
        }
        return dice.pick(weighted);
    }

    public List<Object> column(Dice dice, DataType type, int rows) {
        Supplier<Object> source = Sources.any(dice, type);
        return switch (this) {
            case AS_DRAWN -> Dice.draw(rows, source);
            case CONSTANT -> Collections.nCopies(rows, shortValue(source));
            case RUNS -> {
                int longest = 2 + dice.magnitude(3000);
                yield pieces(rows, () -> Collections.nCopies(dice.between(1, longest), shortValue(source)));
            }
            case FEW_DISTINCT -> from(dice, Dice.draw(1 + dice.magnitude(60), () -> shortValue(source)), rows);
            case MANY_DISTINCT -> from(dice, Dice.draw(1 + rows / dice.between(3, 8), source), rows);
            case SORTED ->
                Dice.draw(rows, source).stream().sorted(Values::compare).toList();
            case CHANGING -> pieces(rows, () -> any(dice).column(dice, type, dice.between(1, Math.max(1, rows / 2))));
        };
    }

    /** Repeating a very long value thousands of times would only make a test slow. */
    private static Object shortValue(Supplier<Object> source) {
        Object value = source.get();
        int length =
                value instanceof byte[] bytes ? bytes.length : value.toString().length();
        return length < 1000 ? value : shortValue(source);
    }

    private static List<Object> from(Dice dice, List<Object> distinct, int rows) {
        return Dice.draw(rows, () -> dice.pick(distinct));
    }

    private static List<Object> pieces(int rows, Supplier<List<Object>> piece) {
        List<Object> values = new ArrayList<>();
        while (values.size() < rows) {
            values.addAll(piece.get());
        }
        return values.subList(0, rows);
    }
}
