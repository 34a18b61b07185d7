package io.staffa.format.internal;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Limits;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What queries and layouts ask of schemas. */
public final class Schemas {
    private Schemas() {}

    /** Returns the position of a column that is to be compared, which a nested one cannot be. */
    public static int flatPosition(Schema schema, String name, String use) {
        int position = schema.positionOf(name);
        Field field = schema.field(position);
        if (field.type().kind().isNested()) {
            throw new StaffaException("Column \"" + field.name() + "\" is "
                    + field.type().kind() + ", which cannot be " + use
                    + (field.type().kind() == TypeKind.STRUCT
                            ? ". Name one of its fields, as in " + FieldPaths.part(field.name()) + "."
                                    + FieldPaths.part(
                                            field.type().fields().field(0).name())
                            : ""));
        }
        return position;
    }

    public static int geometryPosition(Schema schema, String name) {
        Field field = schema.field(name);
        if (field.type().kind() != TypeKind.GEOMETRY) {
            throw new StaffaException("Column \"" + field.name() + "\" is " + field.type() + ", and not GEOMETRY");
        }
        return schema.positionOf(name);
    }

    public static Schema select(Schema schema, List<String> names) {
        return schema.select(names.stream().mapToInt(schema::positionOf).toArray());
    }

    /** Returns some columns of a batch, without copying them. */
    public static Batch view(Batch rows, List<String> names) {
        return new Batch(
                select(rows.schema(), names), names.stream().map(rows::column).toList());
    }

    /** Returns the schema of a working batch, whose columns are known by position. */
    public static Schema unnamed(List<DataType> types) {
        return Schema.of(IntStream.range(0, types.size())
                .mapToObj(position -> Field.of("#" + position, types.get(position)))
                .toList());
    }

    /**
     * Checks that a batch's columns have another schema's names and types, in its order.
     *
     * @throws StaffaException showing both, if they do not
     */
    public static void requireColumns(Batch batch, Schema expected) {
        Schema given = batch.schema();
        boolean matching = given.size() == expected.size();
        for (int i = 0; matching && i < given.size(); i++) {
            matching = given.field(i).name().equalsIgnoreCase(expected.field(i).name())
                    && given.field(i).type().equals(expected.field(i).type());
        }
        if (!matching) {
            throw new StaffaException(
                    "The batch has the columns (" + given + "), but the writer takes (" + expected + ")");
        }
    }

    /**
     * Checks how many levels a type or a value has, as whatever reads nested input should before it goes deeper.
     *
     * @throws StaffaException if they are over {@link Limits#MAX_NESTING}
     */
    public static void requireDepth(int levels) {
        if (levels > Limits.MAX_NESTING) {
            throw new StaffaException(
                    "Arrays, maps and structs may nest " + Limits.MAX_NESTING + " deep, and no deeper");
        }
    }

    /** Returns the name of a column or struct field that is cheap to read, as a scan needs one even to count rows. */
    public static String cheapColumn(Schema schema) {
        return IntStream.range(0, schema.positionCount())
                .mapToObj(schema::field)
                .filter(field -> field.type().isLongBacked())
                .findFirst()
                .orElse(schema.field(0))
                .name();
    }

    /** Returns the full names of the columns and struct fields that one schema has, and another lacks. */
    public static List<String> lackedBy(Schema other, Schema schema) {
        List<String> names = new ArrayList<>();
        for (Field field : schema.fields()) {
            int position = other.find(List.of(field.name()));
            if (position < 0) {
                names.add(field.name());
            } else if (field.type().kind() == TypeKind.STRUCT
                    && other.field(position).type().kind() == TypeKind.STRUCT) {
                lackedBy(other.field(position).type().fields(), field.type().fields())
                        .forEach(name -> names.add(field.name() + "." + name));
            }
        }
        return names;
    }

    /** Returns a working batch over some vectors. */
    public static Batch batchOf(List<? extends ColumnVector> vectors) {
        return new Batch(unnamed(vectors.stream().map(ColumnVector::type).toList()), vectors);
    }

    /** Returns the vectors of a batch's columns. */
    public static List<ColumnVector> vectorsOf(Batch rows) {
        return IntStream.range(0, rows.schema().size()).mapToObj(rows::column).toList();
    }
}
