package io.staffa.format;

import io.staffa.format.internal.DeclarationParser;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An ordered list of columns, matched by name in any letter case. Immutable. */
public final class Schema {
    private static final int NAMES_IN_MESSAGE = 40;

    private final List<Field> fields;
    private final Map<String, Integer> positions = new HashMap<>();

    private Schema(List<Field> fields) {
        this.fields = List.copyOf(fields);
        if (fields.isEmpty()) {
            throw new StaffaException("A schema needs at least one column");
        }
        for (int i = 0; i < fields.size(); i++) {
            Integer earlier = positions.put(fold(fields.get(i).name()), i);
            if (earlier != null) {
                throw new StaffaException("Columns \"" + fields.get(earlier).name() + "\" and \""
                        + fields.get(i).name() + "\" have the same name, as letter case is ignored. Rename one");
            }
        }
    }

    /** Returns a schema of these columns, whose names must differ in more than letter case. */
    public static Schema of(List<Field> fields) {
        return new Schema(fields);
    }

    /** Returns a schema of these columns, whose names must differ in more than letter case. */
    public static Schema of(Field... fields) {
        return new Schema(List.of(fields));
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

    /** Returns the column at a position. */
    public Field field(int position) {
        return fields.get(position);
    }

    /** Returns the named column, or fails as {@link #positionOf} does. */
    public Field field(String name) {
        return fields.get(positionOf(name));
    }

    /** Returns whether a column has this name. */
    public boolean contains(String name) {
        return positions.containsKey(fold(name));
    }

    /**
     * Returns the named column's position.
     *
     * @throws StaffaException listing the columns, if there is none of that name
     */
    public int positionOf(String name) {
        Integer position = positions.get(fold(name));
        if (position == null) {
            String known =
                    fields.stream().limit(NAMES_IN_MESSAGE).map(Field::name).collect(Collectors.joining(", "));
            throw new StaffaException("There is no column \"" + name + "\". The columns are: " + known
                    + (size() > NAMES_IN_MESSAGE ? " and " + (size() - NAMES_IN_MESSAGE) + " more" : ""));
        }
        return position;
    }

    /** Returns the schema of the columns at these positions. */
    public Schema select(int... positions) {
        return new Schema(Arrays.stream(positions).mapToObj(fields::get).toList());
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schema schema && fields.equals(schema.fields);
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
