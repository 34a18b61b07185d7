package io.staffa.format;

import io.staffa.format.internal.DeclarationParser;
import io.staffa.format.internal.FieldPaths;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.record.RecordSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An ordered list of columns, matched by name in any letter case. Immutable.
 *
 * <p>Wherever a column can be named, so can a field of a struct that is in no array or map: {@code address.city}, with
 * double quotes round any part that has a dot in it. Such fields have positions too, after those of the columns. If a
 * column itself is named {@code a.b}, the field is {@code "a"."b"}.
 */
public final class Schema {
    private static final int NAMES_IN_MESSAGE = 40;

    private final List<Field> fields;
    private final int storedColumns;
    private final int nameCharacters;
    private final Map<String, Integer> positions = new HashMap<>();
    /** Made at first use, as a schema deep inside another would otherwise name every field below it again. */
    private @Nullable Reach reach;

    /**
     * @param fields the columns, and then each struct's fields under their full names, by position
     * @param firstFields the position of each struct's first field, by the struct's own
     */
    private record Reach(List<Field> fields, Map<Integer, Integer> firstFields) {}

    private Schema(List<Field> fields) {
        this.fields = List.copyOf(fields);
        if (fields.isEmpty()) {
            throw new StaffaException("A schema needs at least one column, and a struct at least one field");
        }
        long stored =
                fields.stream().mapToLong(field -> field.type().storedColumns()).sum();
        if (stored > Limits.MAX_COLUMNS) {
            throw new StaffaException("A schema may have " + Limits.MAX_COLUMNS + " columns and nested fields, not "
                    + stored + ". Put columns of one type in an ARRAY or a MAP");
        }
        this.storedColumns = (int) stored;
        long characters = fields.stream()
                .mapToLong(field -> (long) field.name().length() * field.type().storedColumns()
                        + field.type().nameCharacters())
                .sum();
        if (characters > Limits.MAX_NAME_CHARACTERS) {
            throw new StaffaException("The full names of a schema's columns and nested fields may have "
                    + Limits.MAX_NAME_CHARACTERS + " characters in all, not " + characters + ". Shorten them");
        }
        this.nameCharacters = (int) characters;
        for (int i = 0; i < fields.size(); i++) {
            Integer earlier = positions.put(fold(fields.get(i).name()), i);
            if (earlier != null) {
                throw new StaffaException("Columns \"" + fields.get(earlier).name() + "\" and \""
                        + fields.get(i).name() + "\" have the same name, as letter case is ignored. Rename one");
            }
        }
        // Only names with quotes can leave a field without one, which is refused here rather than at first use.
        if (fields.stream().anyMatch(field -> field.name().contains("\""))) {
            reach = withStructFields();
        }
    }

    /** Threads may race to make it, which is harmless, as each makes the same immutable record. */
    private Reach reach() {
        Reach known = reach;
        if (known == null) {
            known = withStructFields();
            reach = known;
        }
        return known;
    }

    private Reach withStructFields() {
        Map<Integer, Integer> firstFields = new HashMap<>();
        List<Field> all = new ArrayList<>(fields);
        Map<Integer, List<String>> paths = new HashMap<>();
        for (int position = 0; position < all.size(); position++) {
            Field struct = all.get(position);
            if (struct.type().kind().hasFields()) {
                firstFields.put(position, all.size());
                for (Field field : struct.type().fields().fields()) {
                    List<String> path = new ArrayList<>(paths.getOrDefault(position, List.of(struct.name())));
                    path.add(field.name());
                    paths.put(all.size(), path);
                    all.add(new Field(nameOf(path), field.type(), struct.nullable() || field.nullable()));
                }
            }
        }
        return new Reach(all, firstFields);
    }

    private String nameOf(List<String> path) {
        // Plain if that is free, then with every part quoted, and then with ever fewer.
        return IntStream.rangeClosed(0, path.size())
                .map(quoted -> quoted == 0 ? 0 : path.size() + 1 - quoted)
                .mapToObj(quoted -> IntStream.range(0, path.size())
                        .mapToObj(i -> i < quoted ? FieldPaths.quoted(path.get(i)) : FieldPaths.part(path.get(i)))
                        .collect(Collectors.joining(".")))
                .filter(name -> !positions.containsKey(fold(name)))
                .findFirst()
                .orElseThrow(() ->
                        new StaffaException("Columns have taken every name of the field " + path + ". Rename one"));
    }

    /** Returns a schema of these columns, whose names must differ in more than letter case. */
    public static Schema of(List<Field> fields) {
        return new Schema(fields);
    }

    /** Returns a schema of these columns, whose names must differ in more than letter case. */
    public static Schema of(Field... fields) {
        return new Schema(List.of(fields));
    }

    /**
     * Returns a column for each component of a record class. A primitive is NOT NULL, an enum a STRING, a
     * {@code BigDecimal} a DECIMAL(38,18), and times are in microseconds. Records, lists and maps nest.
     *
     * @throws StaffaException naming the component, if no type holds it
     */
    public static Schema of(Class<? extends Record> type) {
        return RecordSchema.of(type);
    }

    /** Reads a schema such as {@code id BIGINT NOT NULL, "city name" STRING}. */
    public static Schema parse(String text) {
        DeclarationParser parser = new DeclarationParser(text, "schema");
        return new Schema(parser.list(parser::field));
    }

    /** Returns the columns in order. */
    public List<Field> fields() {
        return fields;
    }

    /** Returns the columns' names in order. */
    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** Returns the number of columns. */
    public int size() {
        return fields.size();
    }

    /** Returns the number of positions: the columns, and the struct fields that can be named. */
    public int positionCount() {
        return reach().fields().size();
    }

    /** Returns the column or struct field at a position. A field is nullable if a struct around it is. */
    public Field field(int position) {
        return (position < fields.size() ? fields : reach().fields()).get(position);
    }

    /** Returns the named column, or fails as {@link #positionOf} does. */
    public Field field(String name) {
        return field(positionOf(name));
    }

    /** Returns whether a column or struct field has this name. */
    public boolean contains(String name) {
        return find(name) >= 0;
    }

    /** Returns the position of a column, or of a field inside it, given the names on the way there; or else -1. */
    public int find(List<String> path) {
        int position = positions.getOrDefault(fold(path.get(0)), -1);
        for (int i = 1; i < path.size() && position >= 0; i++) {
            Integer first = reach().firstFields().get(position);
            int field = first == null ? -1 : field(position).type().fields().find(path.subList(i, i + 1));
            position = first == null || field < 0 ? -1 : first + field;
        }
        return position;
    }

    private int find(String name) {
        Integer position = positions.get(fold(name));
        if (position != null || reach().firstFields().isEmpty()) {
            return position == null ? -1 : position;
        }
        List<String> path = FieldPaths.split(name);
        return path.size() > 1 ? find(path) : -1;
    }

    /**
     * Returns the named column's position.
     *
     * @throws StaffaException listing the columns, if there is none of that name
     */
    public int positionOf(String name) {
        int position = find(name);
        if (position < 0) {
            String known = reach().fields().stream()
                    .limit(NAMES_IN_MESSAGE)
                    .map(Field::name)
                    .collect(Collectors.joining(", "));
            throw new StaffaException("There is no column \"" + name + "\". The columns are: " + known
                    + (positionCount() > NAMES_IN_MESSAGE
                            ? " and " + (positionCount() - NAMES_IN_MESSAGE) + " more"
                            : ""));
        }
        return position;
    }

    /** Returns the position of the first field of the struct or geometry at a position. Its others follow. */
    public int firstFieldOf(int position) {
        return Objects.requireNonNull(reach().firstFields.get(position), "It has no fields");
    }

    /** Returns the schema of the columns at these positions. */
    public Schema select(int... positions) {
        return new Schema(Arrays.stream(positions).mapToObj(this::field).toList());
    }

    /** Returns the schema of the named columns or struct fields, in this order. */
    public Schema select(List<String> names) {
        return Schemas.select(this, names);
    }

    int storedColumns() {
        return storedColumns;
    }

    int nameCharacters() {
        return nameCharacters;
    }

    void requireTypesOf(List<? extends ColumnVector> vectors) {
        boolean matching = vectors.size() == size();
        for (int i = 0; matching && i < size(); i++) {
            matching = vectors.get(i).type().equals(fields.get(i).type());
        }
        if (!matching) {
            throw new StaffaException("The vectors do not have the types of the schema (" + this + ")");
        }
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this || (other instanceof Schema schema && fields.equals(schema.fields));
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public String toString() {
        return fields.stream().map(Field::toString).collect(Collectors.joining(", "));
    }
}
