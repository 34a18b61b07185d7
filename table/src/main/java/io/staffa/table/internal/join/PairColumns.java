package io.staffa.table.internal.join;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Names the columns of a join's pairs. */
final class PairColumns {
    static final Field DISTANCE = Field.required("distance_metres", DataType.DOUBLE);

    private PairColumns() {}

    /** Returns both sides' columns and then the join's own. A side's name goes before each of its names that clashes. */
    static Schema of(Side left, Side right, List<Field> own) {
        List<String> given = Stream.of(left.columns(), right.columns(), own)
                .flatMap(List::stream)
                .map(field -> folded(field.name()))
                .toList();
        if (given.isEmpty()) {
            throw new StaffaException("A join by intersection needs a column of one side at least");
        }
        Set<String> taken = new HashSet<>();
        Set<String> clashing = new HashSet<>();
        for (String name : given) {
            if (!taken.add(name)) {
                clashing.add(name);
            }
        }
        List<Field> fields = new ArrayList<>();
        for (Side side : List.of(left, right)) {
            for (Field field : side.columns()) {
                String name = field.name();
                if (clashing.contains(folded(name))) {
                    do {
                        name = side.name() + "_" + name;
                    } while (!taken.add(folded(name)));
                }
                fields.add(new Field(name, field.type(), field.nullable()));
            }
        }
        fields.addAll(own);
        return Schema.of(fields);
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
