package io.staffa.convert.internal.importing.conversion;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.value.Widening;
import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.importing.source.Gap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one schema that holds the columns of several files. */
public final class CommonSchema {
    private CommonSchema() {}

    /** Merges each file's columns. A declared column takes its declared type. */
    public static Schema of(List<? extends List<? extends InputColumn>> files, DeclaredColumns declared) {
        Schema schema = fields(files, declared, "");
        declared.requireIn(schema);
        return schema;
    }

    /** Returns what one file's columns, or the fields of one of its structs, lack of the merged ones. */
    public static Stream<Gap> gaps(List<? extends InputColumn> own, Schema merged) {
        Map<String, InputColumn> byName = new HashMap<>();
        own.forEach(column -> byName.put(folded(column.field()), column));
        return merged.fields().stream().flatMap(field -> {
            InputColumn column = byName.get(folded(field));
            if (column == null) {
                return Stream.of(new Gap(own.get(0).file().toString(), field.name()));
            }
            return column.type().kind() == TypeKind.STRUCT
                            && field.type().kind() == TypeKind.STRUCT
                            && !column.isAlwaysNull()
                    ? gaps(column.children(), field.type().fields()).map(gap -> gap.within(field.name()))
                    : Stream.empty();
        });
    }

    private static String folded(Field field) {
        return field.name().toLowerCase(Locale.ROOT);
    }

    /** Matches columns, or the fields of structs, by name. One that some files lack is NULL there. */
    private static Schema fields(
            List<? extends List<? extends InputColumn>> versions, DeclaredColumns declared, String prefix) {
        Map<String, List<InputColumn>> byName = new LinkedHashMap<>();
        for (List<? extends InputColumn> version : versions) {
            for (InputColumn column : version) {
                byName.computeIfAbsent(folded(column.field()), name -> new ArrayList<>())
                        .add(column);
            }
        }
        List<Field> fields = new ArrayList<>();
        for (List<InputColumn> columns : byName.values()) {
            String name = columns.get(0).field().name();
            boolean nullable = columns.size() < versions.size()
                    || columns.stream().anyMatch(column -> column.field().nullable());
            Field given = declared.find(name);
            fields.add(
                    given == null
                            ? new Field(name, type(columns, prefix + name), nullable)
                            : new Field(name, given.type(), nullable && given.nullable()));
        }
        return Schema.of(fields);
    }

    private static DataType type(List<InputColumn> versions, String path) {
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
            DataType common = sameNesting ? type : flat(type, column.type());
            if (common == null) {
                throw new StaffaException("Column \"" + path + "\" is " + widest.type() + " in " + widest.file()
                        + " but " + column.type() + " in " + column.file() + ". Give one type for both with Importer.schema");
            }
            widest = common.equals(type) ? widest : column;
            type = common;
        }
        return switch (type.kind()) {
            case ARRAY -> DataType.array(type(children(typed, 0), path + "[]"));
            case MAP ->
                DataType.map(
                        type(children(children(typed, 0), 0), path + "[].key"),
                        type(children(children(typed, 0), 1), path + "[].value"));
            case STRUCT ->
                DataType.struct(
                        fields(typed.stream().map(InputColumn::children).toList(), DeclaredColumns.NONE, path + "."));
            default -> type;
        };
    }

    private static List<InputColumn> children(List<InputColumn> parents, int position) {
        return parents.stream()
                .<InputColumn>map(column -> column.children().get(position))
                .toList();
    }

    /** A long integer may not fit DOUBLE, nor a far year a finer unit. Such a value is refused when it is read. */
    private static @Nullable DataType flat(DataType one, DataType other) {
        TypeKind kind = one.kind();
        if (kind.hasTime() && kind == other.kind()) {
            return one.precision() >= other.precision() ? one : other;
        }
        boolean integerAndFloat = (kind.isInteger() && other.kind().isFloating())
                || (kind.isFloating() && other.kind().isInteger());
        return integerAndFloat ? DataType.DOUBLE : Widening.common(one, other);
    }
}
