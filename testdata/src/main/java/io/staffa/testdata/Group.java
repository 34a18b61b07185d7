package io.staffa.testdata;

import io.staffa.format.SortColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that share a key, in their original order. The key's floats are {@link Values#canonical}. */
public record Group(List<@Nullable Object> key, Dataset rows) {
    /** Returns the groups of GROUP BY, in ascending order. Without columns there is one, even of no rows. */
    public static List<Group> by(Dataset data, List<String> columns) {
        if (columns.isEmpty()) {
            return List.of(new Group(List.of(), data));
        }
        Dataset sorted = data.sortBy(
                columns.stream().map(name -> new SortColumn(name, false)).toList());
        List<List<@Nullable Object>> keys = sorted.select(columns).rows();
        List<Group> groups = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= keys.size(); next++) {
            if (next == keys.size() || compare(keys.get(first), keys.get(next)) != 0) {
                List<@Nullable Object> key = new ArrayList<>();
                keys.get(first).forEach(value -> key.add(Values.canonical(value)));
                groups.add(new Group(key, sorted.slice(first, next)));
                first = next;
            }
        }
        return groups;
    }

    /** Returns the groups of ROLLUP, in ascending order, each subtotal after the groups that it ties with. */
    public static List<Group> rollup(Dataset data, List<String> columns) {
        List<Group> groups = new ArrayList<>();
        for (int kept = columns.size(); kept >= 0; kept--) {
            for (Group group : by(data, columns.subList(0, kept))) {
                List<@Nullable Object> key = new ArrayList<>(group.key);
                key.addAll(Collections.nCopies(columns.size() - kept, null));
                groups.add(new Group(key, group.rows));
            }
        }
        groups.sort((left, right) -> compare(left.key, right.key));
        return groups;
    }

    @Override
    public String toString() {
        return "the group " + Values.describe(key) + " of " + rows.rowCount() + " rows";
    }

    private static int compare(List<@Nullable Object> left, List<@Nullable Object> right) {
        Comparator<Object> values = Comparator.nullsLast(Values::compare);
        int order = 0;
        for (int i = 0; i < left.size() && order == 0; i++) {
            order = values.compare(left.get(i), right.get(i));
        }
        return order;
    }
}
