package io.staffa.convert.internal.importing.columnar;

import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.TypeKind;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names from a column down to one of its parts. A map's element is a struct of key and value. */
public record ColumnPath(List<String> steps) {
    public static ColumnPath of(String column) {
        return new ColumnPath(List.of(column));
    }

    public ColumnPath field(String name) {
        return new ColumnPath(Stream.concat(steps.stream(), Stream.of(name)).toList());
    }

    public ColumnPath element() {
        return field("element");
    }

    public String name() {
        return steps.get(steps.size() - 1);
    }

    /** Returns the type that is declared for this part, if any. */
    public @Nullable DataType typeIn(DeclaredColumns declared) {
        Field column = declared.find(steps.get(0));
        DataType type = column == null ? null : column.type();
        for (int i = 1; i < steps.size() && type != null; i++) {
            if (type.kind().isList()) {
                type = type.elementType();
            } else {
                int position = type.kind() == TypeKind.STRUCT ? type.fields().find(List.of(steps.get(i))) : -1;
                type = position < 0 ? null : type.fields().field(position).type();
            }
        }
        return type;
    }
}
