package io.staffa.golden;

import io.staffa.format.Schema;
import io.staffa.testdata.Dataset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A column of golden data, whose value is a function of the row's id. The formulas in this package say what the
 * committed files hold, so none may ever change. They use only what Java itself specifies.
 */
record Formula(String declaration, IntFunction<Object> value) {
    static final Formula ID = new Formula("id INT NOT NULL", id -> id);

    static Formula column(String declaration, IntFunction<Object> value) {
        return new Formula(declaration, value);
    }

    /** Goes round the given values. */
    static Formula cycle(String declaration, Object... values) {
        return column(declaration, id -> values[id % values.length]);
    }

    static Dataset rows(List<Formula> columns, IntStream ids) {
        Schema schema = Schema.parse(
                String.join(", ", columns.stream().map(Formula::declaration).toList()));
        return new Dataset(
                schema,
                ids.mapToObj(id -> columns.stream()
                                .map(column -> column.value.apply(id))
                                .toList())
                        .toList());
    }

    Formula nullEvery(int rows) {
        return column(declaration, id -> id % rows == rows - 1 ? null : value.apply(id));
    }

    /** Returns bits that look random. */
    static long bits(long seed) {
        long bits = (seed + 1) * 0x2545F4914F6CDD1DL;
        bits = (bits ^ (bits >>> 32)) * 0xD6E8FEB86659FD93L;
        return bits ^ (bits >>> 29);
    }

    static int noise(long seed, int bound) {
        return Math.floorMod(bits(seed), bound);
    }

    /** Returns made-up words, from a vocabulary of the given size. */
    static String words(int id, int count, int vocabulary) {
        return String.join(
                " ",
                IntStream.range(0, count)
                        .mapToObj(word -> Long.toString(bits(noise(id * 1000L + word, vocabulary)) >>> 28, 36))
                        .toList());
    }

    /** Returns a struct or a map, from keys and values in turn. */
    static Map<Object, Object> map(Object... entries) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int key = 0; key < entries.length; key += 2) {
            map.put(entries[key], entries[key + 1]);
        }
        return map;
    }

    static List<Object> list(int length, IntFunction<Object> element) {
        return IntStream.range(0, length).mapToObj(element).toList();
    }
}
