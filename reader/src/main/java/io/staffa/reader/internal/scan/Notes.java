package io.staffa.reader.internal.scan;

import io.staffa.format.Schema;
import io.staffa.format.internal.filter.Condition;
import java.util.LinkedHashSet;
import java.util.Set;

/** Words for the planner's notes. */
final class Notes {
    private Notes() {}

    static String columnsOf(Condition condition, Schema schema) {
        Set<String> names = new LinkedHashSet<>();
        condition.forEachColumn(column -> names.add(schema.field(column).name()));
        return String.join("/", names);
    }
}
