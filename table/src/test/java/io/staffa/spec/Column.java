package io.staffa.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A stored column, as "Nested values" lists them.
 *
 * @param path its name, after those of the columns that it lies in
 * @param list the nearest list that it lies in, or null
 */
record Column(int position, List<String> path, Type type, Column list, List<Column> children) {
    static List<Column> listOf(Map<String, Type> schema) {
        List<Column> columns = new ArrayList<>();
        schema.forEach(
                (name, type) -> columns.add(new Column(columns.size(), List.of(name), type, null, new ArrayList<>())));
        for (int next = 0; next < columns.size(); next++) {
            if (columns.get(next).type.isStruct()) {
                columns.get(next).addChildrenTo(columns);
            }
        }
        for (int next = 0; next < columns.size(); next++) {
            if (columns.get(next).children.isEmpty()) {
                columns.get(next).addChildrenTo(columns);
            }
        }
        return columns;
    }

    private void addChildrenTo(List<Column> columns) {
        type.parts().forEach((name, part) -> {
            List<String> childPath =
                    Stream.concat(path.stream(), Stream.of(name)).toList();
            Column child = new Column(columns.size(), childPath, part, type.isList() ? this : list, new ArrayList<>());
            children.add(child);
            columns.add(child);
        });
    }

    @Override
    public String toString() {
        return String.join(".", path);
    }
}
