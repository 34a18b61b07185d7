package io.staffa.convert.internal.importing.conversion;

import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.ListVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.value.MapKeys;
import java.util.ArrayList;
import java.util.List;

/** Copies values into a column of another type, and refuses one that would change. Struct fields match by name. */
public final class Conversion {
    interface Step {
        void append(ColumnVector in, int row, ColumnVector out);
    }

    private final boolean nullable;
    private final Step present;

    /** Fails as {@link #requireShape} does, at any depth. */
    public Conversion(DataType from, Field target) {
        DataType to = target.type();
        requireShape(from, to);
        nullable = target.nullable();
        // Copying also keeps text that is not UTF-8.
        if (from.equals(to) || (from.kind() == TypeKind.STRING && to.kind() == TypeKind.BINARY)) {
            present = (in, row, out) -> out.appendRange(in, row, 1);
        } else if (hasGeometry(from, to)) {
            present = new GeometryConversion(target);
        } else if (to.kind().isList()) {
            present = lists(from, to);
        } else if (to.kind() == TypeKind.STRUCT) {
            present = structs(from.fields(), to.fields());
        } else {
            present = new FlatConversion(target);
        }
    }

    /** Checks that both types are flat, or shapes, or lists, or structs of which the second has the first's fields. */
    public static void requireShape(DataType from, DataType to) {
        boolean fits = hasGeometry(from, to)
                ? GeometryConversion.holdsShapes(from) && GeometryConversion.holdsShapes(to)
                : from.kind().isNested() == to.kind().isNested()
                        && from.kind().isList() == to.kind().isList()
                        && (to.kind() != TypeKind.STRUCT
                                || from.fields().names().stream()
                                        .allMatch(name -> to.fields().find(List.of(name)) >= 0));
        if (!fits) {
            throw new StaffaException(from + " does not fit " + to);
        }
    }

    /** Adds one row of a vector to another. */
    public void append(ColumnVector in, int row, ColumnVector out) {
        if (in.isNull(row)) {
            appendNull(nullable, out);
        } else {
            present.append(in, row, out);
        }
    }

    /** Adds a NULL, if the column may hold one. */
    public static void appendNull(boolean nullable, ColumnVector out) {
        if (!nullable) {
            throw Messages.nullRefused();
        }
        out.appendNull();
    }

    /** Ends a list of the elements that were just added, and refuses a map that has a key twice. */
    public static void endList(ListVector lists, int length) {
        lists.appendList(length);
        if (lists.type().kind() == TypeKind.MAP) {
            try {
                MapKeys.requireDistinct(lists, lists.size() - 1);
            } catch (StaffaException e) {
                throw new StaffaException(
                        e.getMessage() + ". To keep every entry, declare the map "
                                + DataType.array(lists.type().elementType()) + " with Importer.schema",
                        e);
            }
        }
    }

    private static boolean hasGeometry(DataType from, DataType to) {
        return from.kind() == TypeKind.GEOMETRY || to.kind() == TypeKind.GEOMETRY;
    }

    private static Step lists(DataType from, DataType to) {
        Conversion element =
                new Conversion(from.elementType(), new Field("element", to.elementType(), to.kind() == TypeKind.ARRAY));
        return (in, row, out) -> {
            ListVector source = (ListVector) in;
            ListVector target = (ListVector) out;
            for (int i = 0; i < source.lengths()[row]; i++) {
                element.append(source.elements(), source.starts()[row] + i, target.elements());
            }
            endList(target, source.lengths()[row]);
        };
    }

    private static Step structs(Schema from, Schema to) {
        List<Step> fields = new ArrayList<>();
        for (Field field : to.fields()) {
            int position = from.find(List.of(field.name()));
            if (position < 0) {
                fields.add((in, row, out) -> appendNull(field.nullable(), out));
            } else {
                Conversion conversion = new Conversion(from.field(position).type(), field);
                fields.add((in, row, out) ->
                        conversion.append(((StructVector) in).fields().get(position), row, out));
            }
        }
        return (in, row, out) -> {
            for (int i = 0; i < fields.size(); i++) {
                fields.get(i).append(in, row, ((StructVector) out).fields().get(i));
            }
            out.grow(1);
        };
    }
}
