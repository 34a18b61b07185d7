package io.staffa.testdata.internal;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.testdata.Dice;
import io.staffa.testdata.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Columns of any type, whose nested values are cut from columns of their parts. */
public final class NestedShape {
    private NestedShape() {}

    /** Returns values of which none is NULL, though their parts may be. */
    public static List<Object> column(Dice dice, DataType type, int rows) {
        return switch (type.kind()) {
            case STRUCT -> structs(dice, type.fields(), rows);
            case ARRAY, MAP -> lists(dice, type, rows);
            default -> Arrangement.any(dice).column(dice, type, rows);
        };
    }

    private static List<@Nullable Object> withNulls(Dice dice, Field field, int rows) {
        List<@Nullable Object> values = new ArrayList<>(column(dice, field.type(), rows));
        (field.nullable() ? NullShape.any(dice) : NullShape.NONE)
                .rows(dice, rows).stream().forEach(row -> values.set(row, null));
        return values;
    }

    private static List<Object> structs(Dice dice, Schema fields, int rows) {
        List<Map<String, @Nullable Object>> structs = Dice.draw(rows, LinkedHashMap::new);
        for (Field field : fields.fields()) {
            Iterator<@Nullable Object> values = withNulls(dice, field, rows).iterator();
            structs.forEach(struct -> struct.put(field.name(), values.next()));
        }
        return new ArrayList<>(structs);
    }

    private static List<Object> lists(Dice dice, DataType type, int rows) {
        int usual = dice.oneOf(0, 1, 1, 2, 3);
        boolean fixed = dice.oneIn(5);
        // A few lists span zones of elements.
        List<Integer> lengths =
                Dice.draw(rows, () -> fixed ? usual : dice.oneIn(1500) ? dice.magnitude(2500) : dice.between(0, usual));
        int total = lengths.stream().mapToInt(Integer::intValue).sum();
        boolean map = type.kind() == TypeKind.MAP;
        List<@Nullable Object> values =
                withNulls(dice, Field.of("value", map ? type.valueType() : type.elementType()), total);
        List<Object> keys = map ? column(dice, type.keyType(), total) : List.of();
        List<Object> lists = new ArrayList<>();
        int from = 0;
        for (int length : lengths) {
            List<@Nullable Object> part = values.subList(from, from + length);
            lists.add(map ? entries(keys.subList(from, from + length), part) : part);
            from += length;
        }
        return lists;
    }

    private static Map<Object, @Nullable Object> entries(List<Object> keys, List<@Nullable Object> values) {
        Set<Object> seen = new TreeSet<>(Values::compare);
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            if (seen.add(keys.get(i))) {
                map.put(keys.get(i), values.get(i));
            }
        }
        return map;
    }
}
