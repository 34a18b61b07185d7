package io.staffa.testdata;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.testdata.internal.Domain;
import io.staffa.testdata.internal.NestedShape;
import io.staffa.testdata.internal.NullShape;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Random schemas, and rows in the shapes that provoke each encoding. */
public final class RandomData {
    /** The rows in a zone. */
    public static final int ZONE_ROWS = 1024;

    private RandomData() {}

    /** Returns any flat type. */
    public static DataType type(Dice dice) {
        TypeKind kind = dice.oneIn(3)
                ? dice.oneOf(TypeKind.STRING, TypeKind.STRING, TypeKind.DECIMAL, TypeKind.DOUBLE, TypeKind.BIGINT)
                : dice.pick(Arrays.stream(TypeKind.values())
                        .filter(any -> !any.isNested())
                        .toList());
        if (kind == TypeKind.DECIMAL) {
            int precision = dice.oneIn(2) ? dice.oneOf(18, 19, 38) : dice.between(1, DataType.MAX_PRECISION);
            return DataType.decimal(precision, dice.oneOf(0, Math.min(2, precision), dice.between(0, precision)));
        }
        return DataType.of(kind, kind.hasTime() ? dice.oneOf(3, 6, 9) : 0, 0);
    }

    /** Returns a schema of 1 to 8 columns, some of which share a type. */
    public static Schema schema(Dice dice) {
        List<Field> fields = new ArrayList<>();
        int columns = dice.between(1, 8);
        for (int i = 0; i < columns; i++) {
            DataType type = i > 0 && dice.oneIn(4) ? dice.pick(fields).type() : type(dice);
            fields.add(new Field(dice.oneOf("c", "c", "Col", "a name ", "é") + i, type, !dice.oneIn(3)));
        }
        return Schema.of(fields);
    }

    /** Returns a type with up to so many levels of arrays, maps and structs. */
    public static DataType nestedType(Dice dice, int levels) {
        Supplier<DataType> part = () -> nestedType(dice, dice.below(levels));
        return switch (levels == 0 ? -1 : dice.below(5)) {
            case -1 -> type(dice);
            case 0, 1 -> DataType.array(part.get());
            case 2 -> DataType.map(type(dice), part.get());
            default ->
                DataType.struct(Schema.of(IntStream.range(0, dice.between(1, 3))
                        .mapToObj(i -> new Field(dice.oneOf("f", "F ", "é") + i, part.get(), !dice.oneIn(4)))
                        .toList()));
        };
    }

    /** Returns a schema with flat columns and nested ones. */
    public static Schema nestedSchema(Dice dice) {
        List<Field> fields = new ArrayList<>(dice.some(schema(dice).fields(), dice.between(1, 2)));
        for (int i = dice.between(1, 3); i > 0; i--) {
            fields.add(
                    dice.between(0, fields.size()),
                    new Field("n" + i, nestedType(dice, dice.between(1, 4)), !dice.oneIn(4)));
        }
        return Schema.of(fields);
    }

    /** Returns every column, and every struct field that can be named. */
    public static List<Field> reachable(Schema schema) {
        return IntStream.range(0, schema.positionCount())
                .mapToObj(schema::field)
                .toList();
    }

    /** Returns the schema of those {@link #reachable} columns and fields that can be compared. */
    public static Schema flat(Schema schema) {
        return Schema.of(reachable(schema).stream()
                .filter(field -> !field.type().kind().isNested())
                .toList());
    }

    /** Returns a row count of at most {@code most}, often at or beside the edge of a zone or of a blocklet. */
    public static int rowCount(Dice dice, int blockletRows, int most) {
        int unit = dice.oneOf(ZONE_ROWS, blockletRows);
        int count = switch (dice.below(8)) {
            case 0 -> dice.magnitude(most + 1) - 1;
            case 1, 2, 3 -> dice.between(0, most);
            default -> unit * dice.between(1, Math.max(1, most / unit)) + dice.between(-1, 1);
        };
        return Math.min(count, most);
    }

    /** Returns rows of a schema, each column in a shape of its own. */
    public static Dataset dataset(Dice dice, Schema schema, int rowCount) {
        List<List<@Nullable Object>> rows = Dice.draw(rowCount, ArrayList::new);
        List<List<Object>> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            List<Object> values = column(dice, schema, columns, rowCount);
            columns.add(values);
            BitSet nulls = (field.nullable() ? NullShape.any(dice) : NullShape.NONE).rows(dice, rowCount);
            for (int row = 0; row < rowCount; row++) {
                rows.get(row).add(nulls.get(row) ? null : values.get(row));
            }
        }
        return new Dataset(schema, rows);
    }

    private static List<Object> column(Dice dice, Schema schema, List<List<Object>> earlier, int rowCount) {
        DataType type = schema.field(earlier.size()).type();
        for (int other = earlier.size() - 1; other >= 0; other--) {
            if (schema.field(other).type().equals(type) && dice.oneIn(2)) {
                return near(dice, type, earlier.get(other));
            }
        }
        return NestedShape.column(dice, type, rowCount);
    }

    private static List<Object> near(Dice dice, DataType type, List<Object> values) {
        if (!Domain.covers(type)) {
            return values.stream()
                    .map(value -> dice.oneIn(4) ? dice.pick(values) : value)
                    .toList();
        }
        Domain domain = Domain.of(type);
        int distance = dice.magnitude(100);
        return values.stream()
                .map(value -> domain.value(domain.number(value).add(BigInteger.valueOf(dice.between(-1, distance)))))
                .toList();
    }
}
