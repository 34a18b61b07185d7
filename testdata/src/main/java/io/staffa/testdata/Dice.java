package io.staffa.testdata;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Seeded choices. The same seed gives the same choices on every JVM. */
public final class Dice {
    private final Random random;

    /** Creates dice; neighbouring seeds give unrelated choices. */
    public Dice(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    /** Returns a number from 0 up to, but not including, the bound. */
    public int below(int bound) {
        return random.nextInt(bound);
    }

    /** Returns a number from {@code low} to {@code high}, both included. */
    public int between(int low, int high) {
        return low + below(high - low + 1);
    }

    /** Returns a number from {@code low} to {@code high}, both included. */
    public BigInteger between(BigInteger low, BigInteger high) {
        BigInteger count = high.subtract(low).add(BigInteger.ONE);
        return new BigInteger(count.bitLength() + Byte.SIZE, random).mod(count).add(low);
    }

    /** Returns a number from 1 to {@code most}, each order of magnitude being as likely as the next. */
    public int magnitude(int most) {
        return (int) Math.min(most, StrictMath.pow(most + 1.0, random.nextDouble()));
    }

    /** Returns 64 random bits. */
    public long bits() {
        return random.nextLong();
    }

    /** Returns random bytes. */
    public byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Returns true once in so many times. */
    public boolean oneIn(int times) {
        return below(times) == 0;
    }

    /** Returns one of the choices. */
    public <T extends @Nullable Object> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** Returns one of the choices. */
    @SafeVarargs
    public final <T> T oneOf(T... choices) {
        return choices[below(choices.length)];
    }

    /** Returns up to {@code count} of the choices, none twice, in a random order. */
    public <T> List<T> some(List<T> choices, int count) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, Math.min(count, shuffled.size()));
    }

    /** Returns a list of {@code count} draws from a source. */
    public static <T extends @Nullable Object> List<T> draw(int count, Supplier<T> source) {
        List<T> values = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            values.add(source.get());
        }
        return values;
    }
}
