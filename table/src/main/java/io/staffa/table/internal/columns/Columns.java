package io.staffa.table.internal.columns;

import static java.util.Objects.requireNonNull;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * A schema with an id for each column and struct field. Values follow the id through renames, and an id is never given
 * twice, so a dropped column's values never show again.
 *
 * @param ids by {@link FieldTree} path, in that order
 */
public record Columns(Schema schema, Map<List<String>, Integer> ids) {
    /** The id of a STRING that only stands in for a type, as there has been no value. It gets a real id with its type. */
    public static final int UNTYPED = 0;

    /** Until their commit, new columns have one of these two, and match the table's by name. */
    private static final int NEW = -1;

    private static final int NEW_UNTYPED = -2;

    /** Starts the name under which a file's column is read once the table no longer has it. */
    private static final String GONE = "\0";

    public static Columns of(Schema schema, ToIntFunction<List<String>> idOf) {
        Map<List<String>, Integer> ids = new LinkedHashMap<>();
        FieldTree.fieldsOf(schema).keySet().forEach(path -> ids.put(path, idOf.applyAsInt(path)));
        return new Columns(schema, ids);
    }

    /** Takes the ids in order. */
    public static Columns of(Schema schema, Collection<Integer> ids) {
        Iterator<Integer> next = ids.iterator();
        Columns columns = of(schema, path -> next.hasNext() ? next.next() : NEW);
        if (columns.ids.size() != ids.size()) {
            throw new StaffaException("the ids are not those of the schema");
        }
        return columns;
    }

    /** Returns the columns of rows that are yet to be committed, of which some have no value to tell their type. */
    public static Columns ofNewRows(Schema schema, Set<List<String>> untyped) {
        Map<List<String>, Field> fields = FieldTree.fieldsOf(schema);
        return of(
                schema,
                path -> untyped.contains(path)
                                && requireNonNull(fields.get(path)).type().equals(DataType.STRING)
                        ? NEW_UNTYPED
                        : NEW);
    }

    /** Returns whether a full name from {@link #namedAs} is that of something that the table no longer has. */
    public static boolean isGone(String name) {
        return name.contains(GONE);
    }

    /** Returns the id at a path, which must exist. */
    public int idOf(List<String> path) {
        return requireNonNull(ids.get(path));
    }

    public Set<List<String>> untyped() {
        return ids.keySet().stream().filter(path -> !hasType(path)).collect(Collectors.toSet());
    }

    /** Returns whether these have ids as a commit gives them, up to some limit. */
    public boolean hasIdsBelow(int limit) {
        Set<Integer> seen = new HashSet<>();
        return ids.values().stream().allMatch(id -> id == UNTYPED || (id > 0 && id < limit && seen.add(id)));
    }

    /** Gives the new columns their ids. */
    public Columns numbered(IntSupplier nextId) {
        return withIds(id -> id == NEW ? nextId.getAsInt() : Math.max(UNTYPED, id));
    }

    /** Makes the columns from some id on new again. With all of them, the untyped ones are too. */
    public Columns newFrom(int firstId) {
        return withIds(id -> id == UNTYPED && firstId == UNTYPED ? NEW_UNTYPED : id >= firstId ? NEW : id);
    }

    /** Returns another schema, whose columns have the ids of those at their paths here, or else are new. */
    public Columns withSchema(Schema other) {
        return of(other, path -> ids.getOrDefault(path, NEW));
    }

    /** Returns these under the names that they have in a table. Their order and types stay. */
    public Columns namedAs(Columns table) {
        Map<Integer, String> names = new HashMap<>();
        FieldTree.fieldsOf(table.schema).forEach((path, field) -> names.put(table.idOf(path), field.name()));
        AtomicInteger gone = new AtomicInteger();
        Schema named = FieldTree.edit(schema, (path, field, within) -> {
            int id = idOf(path);
            Integer there = table.ids.get(FieldTree.child(within, field.name()));
            boolean keepsName = id == NEW || (there == null ? id == NEW_UNTYPED : there == UNTYPED);
            String name = id > UNTYPED ? names.get(id) : keepsName ? field.name() : null;
            return new Field(name == null ? GONE + gone.getAndIncrement() : name, field.type(), field.nullable());
        });
        return of(requireNonNull(named), ids.values());
    }

    public boolean hasGone() {
        return ids.keySet().stream().anyMatch(path -> isGone(path.get(path.size() - 1)));
    }

    /** Returns those of the result of {@link #namedAs} that the table has or is to get. */
    public Columns withoutGone() {
        Schema kept = FieldTree.edit(schema, (path, field, within) -> isGone(field.name()) ? null : field);
        if (kept == null) {
            throw new StaffaException("None of the rows' columns is left");
        }
        return withSchema(kept);
    }

    /** Returns these with the ids that a table has for them, given both under its names. One that it has dropped keeps its own. */
    public Columns identifiedIn(Columns table) {
        return of(
                schema, path -> hasType(path) ? table.ids.getOrDefault(path, Math.max(UNTYPED, idOf(path))) : UNTYPED);
    }

    /** Returns a table's columns after an append, or after an upsert, whose rows may lack any column. */
    public Columns grownBy(Columns rows, boolean upsert, String location) {
        Map<List<String>, Field> given = FieldTree.fieldsOf(rows.schema);
        Schema typed = requireNonNull(FieldTree.edit(
                schema,
                (path, field, within) -> ids.containsKey(path) && !hasType(path) && rows.hasType(path)
                        ? Field.of(field.name(), requireNonNull(given.get(path)).type())
                        : field));
        return of(
                upsert
                        ? SchemaGrowth.ofUpsert(typed, rows.schema, location)
                        : SchemaGrowth.of(typed, rows.schema, location),
                path -> hasType(path) ? idOf(path) : rows.hasType(path) ? NEW : ids.getOrDefault(path, NEW_UNTYPED));
    }

    /** Returns these with one path as a new column. */
    public Columns withNewAt(List<String> path) {
        return of(schema, other -> other.equals(path) ? NEW : idOf(other));
    }

    /** Returns whether there is a column at a path, and its type is its own. */
    public boolean hasType(List<String> path) {
        int id = ids.getOrDefault(path, UNTYPED);
        return id > UNTYPED || id == NEW;
    }

    private Columns withIds(IntUnaryOperator change) {
        return of(schema, path -> change.applyAsInt(idOf(path)));
    }
}
