package io.staffa.table.internal.join;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.table.SpatialJoin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names the columns of a join's pairs. */
public final class PairColumns {
    static final Field DISTANCE = Field.required(SpatialJoin.DISTANCE_COLUMN, DataType.DOUBLE);

    private PairColumns() {}

    /** Returns both sides' columns and then the join's own. */
    static Schema of(Side left, Side right, List<Field> own) {
        List<Field> given = Stream.of(left.columns(), right.columns(), own)
                .flatMap(List::stream)
                .toList();
        if (given.isEmpty()) {
            throw new StaffaException("A join by intersection needs a column of one side at least");
        }
        List<String> names = names(namesOf(left.columns()), namesOf(right.columns()), namesOf(own));
        return Schema.of(IntStream.range(0, given.size())
                .mapToObj(i -> new Field(
                        names.get(i), given.get(i).type(), given.get(i).nullable()))
                .toList());
    }

    /** Returns all the names in order. A side's name goes before each of its own that clashes. */
    public static List<String> names(List<String> left, List<String> right, List<String> own) {
        List<String> names = new ArrayList<>(
                Stream.of(left, right, own).flatMap(List::stream).toList());
        Set<String> taken = new HashSet<>();
        Set<String> clashing = new HashSet<>();
        for (String name : names) {
            if (!taken.add(folded(name))) {
                clashing.add(folded(name));
            }
        }
        for (int i = 0; i < left.size() + right.size(); i++) {
            if (clashing.contains(folded(names.get(i)))) {
                do {
                    names.set(i, (i < left.size() ? "left_" : "right_") + names.get(i));
                } while (!taken.add(folded(names.get(i))));
            }
        }
        return names;
    }

    private static List<String> namesOf(List<Field> fields) {
        return fields.stream().map(Field::name).toList();
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
