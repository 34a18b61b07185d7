package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import java.util.List;
import java.util.Objects;
import java.util.Set;

/** "Statistics" of some units, and the check that they are true of those units' values. */
record Statistics(List<Object> lower, List<Object> upper, long[] nulls, long[] flags, Set<String> features) {
    static Statistics read(Sequences in, Type type, int units) {
        return new Statistics(
                in.vector(type, units),
                in.vector(type, units),
                in.longVector(units),
                in.longVector(units),
                in.features());
    }

    void check(int unit, List<Object> values) {
        List<Object> present = values.stream().filter(Objects::nonNull).toList();
        require(nulls[unit] == values.size() - present.size(), "a null count is true");
        int below = Stored.ORDER.compare(
                lower.get(unit), present.stream().min(Stored.ORDER).orElse(null));
        int above = Stored.ORDER.compare(
                upper.get(unit), present.stream().max(Stored.ORDER).orElse(null));
        require((flags[unit] & 1) == 0 ? below == 0 : below <= 0, "a lower bound is true");
        require((flags[unit] & 2) == 0 ? above == 0 : above >= 0, "an upper bound is true");
        if (flags[unit] != 0) {
            features.add("shortened bound");
        }
    }
}
