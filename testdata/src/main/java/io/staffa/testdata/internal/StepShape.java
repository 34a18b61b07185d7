package io.staffa.testdata.internal;

import io.staffa.testdata.Dice;
import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Shapes of booleans, integers, decimals, dates and times. */
enum StepShape {
    UNIFORM,
    EXTREMES,
    NARROW,
    NARROW_WITH_OUTLIERS,
    COMMON_DIVISOR,
    RUNS_OF_INCREMENTS,
    EVEN_STEPS,
    DRIFTING;

    Supplier<Object> source(Dice dice, Domain domain) {
        Supplier<BigInteger> numbers = numbers(dice, domain);
        return () -> domain.value(numbers.get());
    }

    private Supplier<BigInteger> numbers(Dice dice, Domain domain) {
        Supplier<BigInteger> uniform = () -> dice.between(domain.min(), domain.max());
        List<BigInteger> edges = domain.edges();
        int rangeBits = domain.max().bitLength();
        BigInteger width =
                BigInteger.ONE.shiftLeft(dice.oneIn(2) ? dice.below(rangeBits) : dice.magnitude(rangeBits) - 1);
        BigInteger low = dice.oneOf(BigInteger.ZERO, width.shiftRight(1).negate(), uniform.get(), domain.min())
                .min(domain.max().subtract(width))
                .max(domain.min());
        Supplier<BigInteger> narrow = () -> dice.between(low, low.add(width));
        int rarity = 8 + dice.magnitude(2000);
        BigInteger step = BigInteger.valueOf(dice.oneOf(1, 1, 1, 1, -1, 2, 7, 1000));
        return switch (this) {
            case UNIFORM -> uniform;
            case EXTREMES -> () -> dice.pick(edges);
            case NARROW -> narrow;
            case NARROW_WITH_OUTLIERS ->
                () -> dice.oneIn(rarity) ? dice.oneOf(uniform.get(), dice.pick(edges)) : narrow.get();
            case COMMON_DIVISOR -> {
                BigInteger divisor = BigInteger.valueOf(dice.oneOf(2, 10, 100, 1024, 60_000, 86_400_000))
                        .min(domain.max().sqrt());
                BigInteger offset = dice.oneOf(BigInteger.ZERO, low);
                BigInteger most = width.min(domain.max().subtract(offset).divide(divisor));
                yield () ->
                        dice.between(BigInteger.ZERO, most).multiply(divisor).add(offset);
            }
            case RUNS_OF_INCREMENTS -> {
                int run = dice.between(4, 60);
                yield walk(low, last -> dice.oneIn(run) ? uniform.get() : last.add(BigInteger.ONE));
            }
            case EVEN_STEPS -> walk(low, last -> dice.oneIn(rarity) ? narrow.get() : last.add(step));
            case DRIFTING -> {
                int stride = dice.magnitude(5000);
                yield walk(low, last -> last.add(step.multiply(BigInteger.valueOf(dice.between(0, stride)))));
            }
        };
    }

    private static Supplier<BigInteger> walk(BigInteger start, UnaryOperator<BigInteger> next) {
        AtomicReference<BigInteger> last = new AtomicReference<>(start);
        return () -> last.getAndUpdate(next);
    }
}
