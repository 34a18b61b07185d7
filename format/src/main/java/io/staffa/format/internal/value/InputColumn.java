package io.staffa.format.internal.value;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import java.util.List;

/** A column of one input file, or a part of one. */
public interface InputColumn {
    /** Returns what messages call the file. */
    String source();

    Field field();

    /** Returns a struct's fields, or a list's one element. A map's element is a struct of key and value. */
    List<? extends InputColumn> children();

    /** Returns whether it has the format's NULL type, which any type holds. */
    boolean isAlwaysNull();

    default DataType type() {
        return field().type();
    }

    /** Returns the columns of a file whose schema says all there is to know. */
    static List<InputColumn> allOf(String source, Schema schema) {
        record Typed(String source, Field field) implements InputColumn {
            @Override
            public List<InputColumn> children() {
                if (type().kind().isList()) {
                    return List.of(new Typed(source, Field.of("element", type().elementType())));
                }
                return type().kind() == TypeKind.STRUCT ? allOf(source, type().fields()) : List.of();
            }

            @Override
            public boolean isAlwaysNull() {
                return false;
            }
        }
        return schema.fields().stream()
                .<InputColumn>map(field -> new Typed(source, field))
                .toList();
    }
}
