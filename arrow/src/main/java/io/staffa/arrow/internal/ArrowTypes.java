package io.staffa.arrow.internal;

import io.staffa.format.DataType;
import io.staffa.format.Schema;
import java.util.List;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** The Arrow type of each Staffa type. */
public final class ArrowTypes {
    private ArrowTypes() {}

    public static List<Field> fields(Schema schema) {
        return schema.fields().stream()
                .map(field -> field(field.name(), field.type(), field.nullable()))
                .toList();
    }

    private static Field field(String name, DataType type, boolean nullable) {
        List<Field> children = switch (type.kind()) {
            case ARRAY -> List.of(field("item", type.elementType(), true));
            case MAP -> List.of(field("entries", type.elementType(), false));
            case STRUCT -> fields(type.fields());
            default -> List.of();
        };
        return new Field(name, new FieldType(nullable, of(type), null, GeoArrow.metadata(type)), children);
    }

    private static ArrowType of(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case TINYINT, SMALLINT, INT, BIGINT -> new ArrowType.Int(width(type) * Byte.SIZE, true);
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), width(type) * Byte.SIZE);
            case STRING -> ArrowType.Utf8.INSTANCE;
            case BINARY, GEOMETRY -> ArrowType.Binary.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIME -> new ArrowType.Time(unit(type), width(type) * Byte.SIZE);
            case TIMESTAMP -> new ArrowType.Timestamp(unit(type), null);
            case TIMESTAMPTZ -> new ArrowType.Timestamp(unit(type), "UTC");
            case ARRAY -> ArrowType.List.INSTANCE;
            case MAP -> new ArrowType.Map(false);
            case STRUCT -> ArrowType.Struct.INSTANCE;
        };
    }

    /** Returns the bytes that Arrow gives a number, a date or a time. */
    static int width(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> Byte.BYTES;
            case SMALLINT -> Short.BYTES;
            case INT, FLOAT, DATE -> Integer.BYTES;
            case TIME -> type.precision() == 3 ? Integer.BYTES : Long.BYTES;
            case DECIMAL -> 2 * Long.BYTES;
            default -> Long.BYTES;
        };
    }

    private static TimeUnit unit(DataType type) {
        return switch (type.precision()) {
            case 3 -> TimeUnit.MILLISECOND;
            case 6 -> TimeUnit.MICROSECOND;
            default -> TimeUnit.NANOSECOND;
        };
    }
}
