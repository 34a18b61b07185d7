package io.staffa.testdata.internal;

import io.staffa.format.DataType;
import io.staffa.testdata.Dice;
import java.util.function.Supplier;

/** Endless streams of a type's values, each in one shape. */
public final class Sources {
    private Sources() {}

    public static Supplier<Object> any(Dice dice, DataType type) {
        if (Domain.covers(type)) {
            return dice.oneOf(StepShape.values()).source(dice, Domain.of(type));
        }
        return type.kind().isFloating()
                ? dice.oneOf(FloatShape.values()).source(dice, type.kind())
                : dice.oneOf(TextShape.values()).source(dice, type.kind());
    }

    public static Supplier<Object> extremes(Dice dice, DataType type) {
        if (Domain.covers(type)) {
            return StepShape.EXTREMES.source(dice, Domain.of(type));
        }
        return type.kind().isFloating()
                ? FloatShape.EXTREMES.source(dice, type.kind())
                : TextShape.EXTREMES.source(dice, type.kind());
    }
}
