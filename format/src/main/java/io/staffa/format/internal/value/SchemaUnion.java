package io.staffa.format.internal.value;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes one schema that holds several, matching columns and struct fields by name. */
public final class SchemaUnion {
    /** Says what holds two types, of which at least one is flat, and how to refuse two that nothing holds. */
    public interface Rules {
        default @Nullable DataType common(DataType one, DataType other) {
            return Widening.common(one, other);
        }

        StaffaException conflict(String path, InputColumn one, InputColumn other);
    }

    private SchemaUnion() {}

    /** Merges each file's columns. One that some files lack is nullable. */
    public static Schema of(List<? extends List<? extends InputColumn>> files, Rules rules) {
        return of(files, name -> null, rules);
    }

    /** Merges each file's columns, but gives a declared one its declared type. */
    public static Schema of(
            List<? extends List<? extends InputColumn>> files,
            Function<String, @Nullable Field> declared,
            Rules rules) {
        return fields(files, declared, "", rules);
    }

    private static Schema fields(
            List<? extends List<? extends InputColumn>> versions,
            Function<String, @Nullable Field> declared,
            String prefix,
            Rules rules) {
        Map<String, List<InputColumn>> byName = new LinkedHashMap<>();
        for (List<? extends InputColumn> version : versions) {
            for (InputColumn column : version) {
                byName.computeIfAbsent(column.field().name().toLowerCase(Locale.ROOT), name -> new ArrayList<>())
                        .add(column);
            }
        }
        List<Field> fields = new ArrayList<>();
        for (List<InputColumn> columns : byName.values()) {
            String name = columns.get(0).field().name();
            boolean nullable = columns.size() < versions.size()
                    || columns.stream().anyMatch(column -> column.field().nullable());
            Field given = declared.apply(name);
            fields.add(
                    given == null
                            ? new Field(name, type(columns, prefix + name, rules), nullable)
                            : new Field(name, given.type(), nullable && given.nullable()));
        }
        return Schema.of(fields);
    }

    private static DataType type(List<InputColumn> versions, String path, Rules rules) {
        List<InputColumn> typed =
                versions.stream().filter(column -> !column.isAlwaysNull()).toList();
        if (typed.isEmpty()) {
            return versions.get(0).type();
        }
        InputColumn widest = typed.get(0);
        DataType type = widest.type();
        for (InputColumn column : typed) {
            boolean sameNesting = type.kind().isNested()
                    && type.kind() != TypeKind.GEOMETRY
                    && type.kind() == column.type().kind();
            DataType common = sameNesting ? type : rules.common(type, column.type());
            if (common == null) {
                throw rules.conflict(path, widest, column);
            }
            widest = common.equals(type) ? widest : column;
            type = common;
        }
        return switch (type.kind()) {
            case ARRAY -> DataType.array(type(children(typed, 0), path + "[]", rules));
            case MAP ->
                DataType.map(
                        type(children(children(typed, 0), 0), path + "[].key", rules),
                        type(children(children(typed, 0), 1), path + "[].value", rules));
            case STRUCT ->
                DataType.struct(
                        fields(typed.stream().map(InputColumn::children).toList(), name -> null, path + ".", rules));
            default -> type;
        };
    }

    private static List<InputColumn> children(List<InputColumn> parents, int position) {
        return parents.stream()
                .<InputColumn>map(column -> column.children().get(position))
                .toList();
    }
}
