package io.staffa.convert.internal.importing.conversion;

import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.importing.source.Gap;
import io.staffa.convert.internal.importing.source.UntypedColumns;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.value.InputColumn;
import io.staffa.format.internal.value.SchemaUnion;
import io.staffa.format.internal.value.Widening;
import io.staffa.table.internal.columns.FieldTree;
import java.util.HashMap;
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
        Schema schema = SchemaUnion.of(files, declared::find, new ImportRules());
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
                return Stream.of(new Gap(own.get(0).source(), field.name()));
            }
            return column.type().kind() == TypeKind.STRUCT
                            && field.type().kind() == TypeKind.STRUCT
                            && !column.isAlwaysNull()
                    ? gaps(column.children(), field.type().fields()).map(gap -> gap.within(field.name()))
                    : Stream.empty();
        });
    }

    /** Returns what has the NULL type in every file that has it. */
    public static UntypedColumns untyped(Stream<? extends List<? extends InputColumn>> files) {
        Map<List<String>, Boolean> alwaysNull = new HashMap<>();
        files.flatMap(List::stream)
                .forEach(column ->
                        findNulls(column, UntypedColumns.pathOf(column.field().name()), alwaysNull));
        return new UntypedColumns(alwaysNull.keySet()).where(path -> alwaysNull.getOrDefault(path, false));
    }

    private static void findNulls(InputColumn column, List<String> path, Map<List<String>, Boolean> alwaysNull) {
        TypeKind kind = column.type().kind();
        if (kind.isList()) {
            InputColumn element = column.children().get(0);
            findNulls(kind == TypeKind.MAP ? element.children().get(1) : element, path, alwaysNull);
            return;
        }
        alwaysNull.merge(path, column.isAlwaysNull(), Boolean::logicalAnd);
        if (kind == TypeKind.STRUCT) {
            column.children()
                    .forEach(field ->
                            findNulls(field, FieldTree.child(path, field.field().name()), alwaysNull));
        }
    }

    private static String folded(Field field) {
        return field.name().toLowerCase(Locale.ROOT);
    }

    private static final class ImportRules implements SchemaUnion.Rules {
        /** A long integer may not fit DOUBLE, nor a far year a finer unit. Such a value is refused when it is read. */
        @Override
        public @Nullable DataType common(DataType one, DataType other) {
            TypeKind kind = one.kind();
            if (kind.hasTime() && kind == other.kind()) {
                return one.precision() >= other.precision() ? one : other;
            }
            boolean integerAndFloat = (kind.isInteger() && other.kind().isFloating())
                    || (kind.isFloating() && other.kind().isInteger());
            return integerAndFloat ? DataType.DOUBLE : Widening.common(one, other);
        }

        @Override
        public StaffaException conflict(String path, InputColumn one, InputColumn other) {
            return new StaffaException("Column \"" + path + "\" is " + one.type() + " in " + one.source() + " but "
                    + other.type() + " in " + other.source() + ". Give one type for both with Importer.schema");
        }
    }
}
