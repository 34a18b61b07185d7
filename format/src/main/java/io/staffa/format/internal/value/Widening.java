package io.staffa.format.internal.value;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.ListVector;
import io.staffa.format.Schema;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The types that a column may grow to without loss: wider integers, decimals of more digits, DOUBLE, and nested types
 * whose parts grow so, or whose structs gain fields.
 */
public final class Widening {
    private static final Map<TypeKind, Integer> INTEGER_DIGITS =
            Map.of(TypeKind.TINYINT, 3, TypeKind.SMALLINT, 5, TypeKind.INT, 10, TypeKind.BIGINT, 19);

    private Widening() {}

    /** Returns the narrowest type that holds every value of both, or null. {@link SchemaUnion} merges nested types. */
    public static @Nullable DataType common(DataType a, DataType b) {
        if (a.equals(b)) {
            return a;
        }
        if (a.kind().isFloating()
                || b.kind().isFloating()
                || !a.kind().isNumeric()
                || !b.kind().isNumeric()) {
            return a.kind().isFloating() && b.kind().isFloating() ? DataType.DOUBLE : null;
        }
        if (a.kind().isInteger() && b.kind().isInteger()) {
            return wholeDigits(a) > wholeDigits(b) ? a : b;
        }
        int scale = Math.max(a.scale(), b.scale());
        int precision = Math.max(wholeDigits(a), wholeDigits(b)) + scale;
        return precision <= DataType.MAX_PRECISION ? DataType.decimal(precision, scale) : null;
    }

    /** Returns whether values can be read as another type. Struct fields that it lacks are left out. */
    public static boolean widens(DataType from, DataType to) {
        if (from.kind() != to.kind() || !to.kind().isNested() || to.kind() == TypeKind.GEOMETRY) {
            return to.equals(common(from, to));
        }
        if (to.kind().isList()) {
            return widens(from.elementType(), to.elementType());
        }
        return to.fields().fields().stream().allMatch(field -> {
            int position = from.fields().find(List.of(field.name()));
            return position < 0 || widens(from.fields().field(position).type(), field.type());
        });
    }

    /** Returns the values as a type that theirs widens to. */
    public static ColumnVector widen(ColumnVector values, DataType type) {
        if (values.type().equals(type)) {
            return values;
        }
        if (values instanceof StructVector structs) {
            return widenStructs(structs, type);
        }
        if (values instanceof ListVector lists) {
            return widenLists(lists, type);
        }
        ColumnVector wide = ColumnVector.of(type);
        if (storesAlike(values.type(), type)) {
            wide.appendRange(values, 0, values.size());
        } else {
            for (int row = 0; row < values.size(); row++) {
                wide.append(values.value(row));
            }
        }
        return wide;
    }

    /** Returns rows as some columns that theirs widen to, matched by name. One that they lack is NULL. */
    public static Batch widen(Batch rows, Schema columns) {
        return new Batch(
                columns,
                columns.fields().stream()
                        .map(field -> rows.schema().contains(field.name())
                                ? widen(rows.column(field.name()), field.type())
                                : nulls(field.type(), rows.rowCount()))
                        .toList());
    }

    /** Returns whether the values of a type are stored as the same longs or bytes in one that it widens to. */
    public static boolean storesAlike(DataType from, DataType to) {
        return from.equals(to) || (to.isLongBacked() && !to.kind().isFloating() && to.scale() == from.scale());
    }

    /** Returns what a column that is not stored reads as. */
    public static ColumnVector nulls(DataType type, int rows) {
        ColumnVector nulls = ColumnVector.of(type);
        nulls.grow(rows);
        for (int row = 0; row < rows; row++) {
            nulls.setNull(row);
        }
        return nulls;
    }

    private static StructVector widenStructs(StructVector structs, DataType type) {
        List<ColumnVector> fields = new ArrayList<>();
        for (Field field : type.fields().fields()) {
            int position = structs.type().fields().find(List.of(field.name()));
            fields.add(
                    position < 0
                            ? nulls(field.type(), structs.size())
                            : widen(structs.fields().get(position), field.type()));
        }
        StructVector wide = new StructVector(type, fields);
        wide.copyNulls(structs);
        return wide;
    }

    private static ListVector widenLists(ListVector lists, DataType type) {
        ListVector wide = new ListVector(type);
        wide.elements()
                .appendRange(
                        widen(lists.elements(), type.elementType()),
                        0,
                        lists.elements().size());
        wide.grow(lists.size());
        System.arraycopy(lists.starts(), 0, wide.starts(), 0, lists.size());
        System.arraycopy(lists.lengths(), 0, wide.lengths(), 0, lists.size());
        wide.copyNulls(lists);
        return wide;
    }

    private static int wholeDigits(DataType type) {
        return INTEGER_DIGITS.getOrDefault(type.kind(), type.precision() - type.scale());
    }
}
