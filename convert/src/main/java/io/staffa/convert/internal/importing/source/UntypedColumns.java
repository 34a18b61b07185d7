package io.staffa.convert.internal.importing.source;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.ListVector;
import io.staffa.format.Schema;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.value.Widening;
import io.staffa.table.internal.columns.FieldTree;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Columns and struct fields that are STRING only because they have no value to tell their type.
 *
 * @param paths as in {@link FieldTree}. That of an array or a map stands for its elements or values
 */
public record UntypedColumns(Set<List<String>> paths) {
    public static final UntypedColumns NONE = new UntypedColumns(Set.of());

    public static UntypedColumns of(Stream<List<String>> paths) {
        return new UntypedColumns(paths.collect(Collectors.toSet()));
    }

    /** Returns the path of a column. */
    public static List<String> pathOf(String column) {
        return FieldTree.child(List.of(), column);
    }

    public boolean has(String column) {
        return paths.contains(pathOf(column));
    }

    public UntypedColumns and(UntypedColumns others) {
        return of(Stream.concat(paths.stream(), others.paths.stream()));
    }

    public UntypedColumns where(Predicate<List<String>> test) {
        return of(paths.stream().filter(test));
    }

    /** Returns those inside a column, as the columns of its struct. */
    public UntypedColumns inside(String column) {
        return of(paths.stream()
                .filter(path -> path.size() > 1 && path.subList(0, 1).equals(pathOf(column)))
                .map(path -> path.subList(1, path.size())));
    }

    /** Returns a schema in which these have the types that another gives them, if it does. */
    public Schema typedAs(Schema own, Schema other) {
        return Schema.of(own.fields().stream()
                .map(field -> {
                    int position = other.find(List.of(field.name()));
                    return position < 0
                            ? field
                            : new Field(
                                    field.name(),
                                    typedAs(
                                            field.name(),
                                            field.type(),
                                            other.field(position).type()),
                                    field.nullable());
                })
                .toList());
    }

    /** As {@link #typedAs(Schema, Schema)}, for one column. */
    public DataType typedAs(String column, DataType own, DataType other) {
        if (own.kind() != other.kind()) {
            return own.kind() == TypeKind.STRING && has(column) ? other : own;
        }
        return switch (own.kind()) {
            case STRUCT -> DataType.struct(inside(column).typedAs(own.fields(), other.fields()));
            case ARRAY -> DataType.array(typedAs(column, own.elementType(), other.elementType()));
            case MAP -> DataType.map(own.keyType(), typedAs(column, own.valueType(), other.valueType()));
            default -> own;
        };
    }

    /** Returns values in the type that {@code typedAs} gave them. */
    public static ColumnVector retyped(ColumnVector values, DataType type) {
        if (values.type().equals(type)) {
            return values;
        }
        if (values instanceof StructVector structs) {
            StructVector typed = new StructVector(
                    type,
                    IntStream.range(0, structs.fields().size())
                            .mapToObj(i -> retyped(
                                    structs.fields().get(i),
                                    type.fields().field(i).type()))
                            .toList());
            typed.copyNulls(structs);
            return typed;
        }
        if (values instanceof ListVector lists) {
            ListVector typed = new ListVector(type);
            ColumnVector elements = retyped(lists.elements(), type.elementType());
            typed.elements().appendRange(elements, 0, elements.size());
            typed.grow(lists.size());
            System.arraycopy(lists.starts(), 0, typed.starts(), 0, lists.size());
            System.arraycopy(lists.lengths(), 0, typed.lengths(), 0, lists.size());
            typed.copyNulls(lists);
            return typed;
        }
        return Widening.nulls(type, values.size());
    }
}
