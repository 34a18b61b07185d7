package io.staffa.testdata.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.staffa.format.TypeKind;
import io.staffa.testdata.Dice;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Shapes of STRING and BINARY values. */
enum TextShape {
    WORDS,
    SHARED_PREFIX,
    SERIAL_NUMBERS,
    EXTREMES,
    INCOMPRESSIBLE,
    FIXED_LENGTH,
    SOME_VERY_LONG;

    private static final List<String> VOCABULARY = List.of(("basalt column cave island tide ferry puffin the of and "
                    + "hexagonal lava cooled slowly northern harbour weather 100% sea_level café Straße back\\slash")
            .split(" "));

    /** LIKE's symbols, and the edges of each UTF-8 length. U+FFFF and U+10000 order the other way in UTF-16. */
    private static final List<Integer> EDGE_CHARACTERS = List.of(
            0, 1, 0x20, 0x25, 0x5c, 0x5f, 0x61, 0x7f, 0x80, 0x7ff, 0x800, 0xd7ff, 0xe000, 0xfffd, 0xffff, 0x10000,
            0x1f30b, 0x10ffff);

    private static final List<Integer> EDGE_BYTES = List.of(0, 0, 1, 0x7f, 0x80, 0xfe, 0xff, 0xff);
    private static final int LONGER_THAN_MANY_PAGES = 70_000;

    Supplier<Object> source(Dice dice, TypeKind kind) {
        Supplier<String> texts = texts(dice, kind);
        return () -> kind == TypeKind.STRING ? texts.get() : texts.get().getBytes(ISO_8859_1);
    }

    /** For BINARY, each character stands for one byte. */
    private Supplier<String> texts(Dice dice, TypeKind kind) {
        List<Integer> edges = kind == TypeKind.STRING ? EDGE_CHARACTERS : EDGE_BYTES;
        Supplier<String> extreme =
                () -> String.join("", Dice.draw(dice.below(4), () -> Character.toString(dice.pick(edges))));
        int size = dice.magnitude(40);
        return switch (this) {
            case WORDS -> () -> String.join(" ", Dice.draw(dice.between(1, 2 + size / 2), () -> dice.pick(VOCABULARY)));
            case SHARED_PREFIX -> {
                String greatest = Character.toString(edges.get(edges.size() - 1));
                String prefix =
                        dice.oneOf("shelf/", greatest, "\0", extreme.get()).repeat(2 * size);
                yield () -> prefix + extreme.get() + (dice.oneIn(2) ? "" : Integer.toString(dice.below(5000)));
            }
            case SERIAL_NUMBERS -> {
                AtomicInteger serial = new AtomicInteger(dice.magnitude(1_000_000));
                yield () -> "order-" + serial.addAndGet(size);
            }
            case EXTREMES -> extreme;
            case INCOMPRESSIBLE -> () -> noise(dice, dice.below(2 * size));
            case FIXED_LENGTH -> () -> noise(dice, size);
            case SOME_VERY_LONG ->
                () -> dice.oneIn(200) ? noise(dice, 1000 + dice.magnitude(LONGER_THAN_MANY_PAGES)) : extreme.get();
        };
    }

    private static String noise(Dice dice, int length) {
        return new String(dice.bytes(length), ISO_8859_1);
    }
}
