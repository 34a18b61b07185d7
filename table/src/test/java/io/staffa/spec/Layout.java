package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * "Layouts" and "Column ids".
 *
 * @param ids of the columns and struct fields, by their {@link Column#path paths}. Format 1 has none
 */
record Layout(Map<String, String> text, Map<String, Type> schema, Map<List<String>, Integer> ids) {
    static Layout of(Map<String, String> text, boolean hasIds) {
        require(
                text.keySet().containsAll(List.of("schema", "blocklet_rows", "file_bytes"))
                        && text.containsKey("ids") == hasIds,
                "a layout has its keys");
        Layout layout = new Layout(text, LayoutText.schema(text.get("schema")), new HashMap<>());
        if (hasIds) {
            Iterator<String> ids = List.of(text.get("ids").split(",", -1)).iterator();
            layout.number(layout.row(), List.of(), ids);
            require(!ids.hasNext(), "a layout has an id for each name");
            List<Integer> given =
                    layout.ids.values().stream().filter(id -> id != 0).toList();
            require(given.stream().distinct().count() == given.size(), "no id is twice in a layout");
        }
        return layout;
    }

    /** Returns the type of a whole row. */
    Type row() {
        return Type.struct(schema);
    }

    boolean isUntyped(List<String> path) {
        return ids.getOrDefault(path, -1) == 0;
    }

    /** Returns the path in a file's layout from which a stored column of this one takes its values, or null. */
    List<String> sourceIn(Layout file, List<String> path) {
        List<String> source = List.of();
        Type within = file.row();
        for (int depth = 1; depth <= path.size(); depth++) {
            List<String> wanted = path.subList(0, depth);
            List<String> parent = source;
            String name = within.parts().keySet().stream()
                    .filter(part -> matches(wanted, file, child(parent, part)))
                    .findFirst()
                    .orElse(null);
            if (name == null) {
                return null;
            }
            source = child(parent, name);
            within = within.parts().get(name);
        }
        return source;
    }

    static List<String> child(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }

    static String last(List<String> path) {
        return path.get(path.size() - 1);
    }

    /** What has no id goes by name: all of format 1, and the parts that lists, maps and shapes are stored as. */
    private boolean matches(List<String> path, Layout file, List<String> there) {
        Integer id = ids.get(path);
        return id == null
                ? Widening.fold(last(path)).equals(Widening.fold(last(there)))
                : id != 0 && id.equals(file.ids.get(there));
    }

    private void number(Type type, List<String> path, Iterator<String> next) {
        if (type.is("MAP")) {
            type.parts()
                    .get("entry")
                    .parts()
                    .forEach((name, part) -> number(part, child(child(path, "entry"), name), next));
            return;
        }
        type.parts().forEach((name, part) -> {
            if (type.is("STRUCT")) {
                require(next.hasNext(), "a layout has an id for each name");
                ids.put(child(path, name), Integer.valueOf(next.next()));
            }
            number(part, child(path, name), next);
        });
    }
}
