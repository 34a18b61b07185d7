package io.staffa.convert.internal.exporting.parquet;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The Parquet type of each type, with lists and maps in their standard three levels. */
final class ParquetTypes {
    static final int WIDE_DECIMAL_BYTES = 16;

    private static final int INT32_DIGITS = 9;

    private ParquetTypes() {}

    static MessageType of(Schema schema) {
        return new MessageType("schema", fields(schema));
    }

    private static List<Type> fields(Schema schema) {
        return schema.fields().stream().map(ParquetTypes::field).toList();
    }

    private static Type field(Field field) {
        DataType type = field.type();
        Repetition repetition = field.nullable() ? Repetition.OPTIONAL : Repetition.REQUIRED;
        if (!type.kind().isNested() || type.kind() == TypeKind.GEOMETRY) {
            PrimitiveTypeName physical = physical(type);
            return Types.primitive(physical, repetition)
                    .length(physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY ? WIDE_DECIMAL_BYTES : 0)
                    .as(logical(type))
                    .named(field.name());
        }
        List<Type> members = switch (type.kind()) {
            case ARRAY -> repeated("list", Schema.of(Field.of("element", type.elementType())));
            case MAP -> repeated("key_value", type.elementType().fields());
            default -> fields(type.fields());
        };
        return Types.buildGroup(repetition)
                .as(logical(type))
                .addFields(members.toArray(Type[]::new))
                .named(field.name());
    }

    private static List<Type> repeated(String name, Schema members) {
        return List.of(Types.repeatedGroup()
                .addFields(fields(members).toArray(Type[]::new))
                .named(name));
    }

    private static PrimitiveTypeName physical(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> PrimitiveTypeName.BOOLEAN;
            case TINYINT, SMALLINT, INT, DATE -> PrimitiveTypeName.INT32;
            case FLOAT -> PrimitiveTypeName.FLOAT;
            case DOUBLE -> PrimitiveTypeName.DOUBLE;
            case STRING, BINARY, GEOMETRY -> PrimitiveTypeName.BINARY;
            case TIME -> unit(type) == TimeUnit.MILLIS ? PrimitiveTypeName.INT32 : PrimitiveTypeName.INT64;
            case DECIMAL -> {
                if (!type.isLongBacked()) {
                    yield PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
                }
                yield type.precision() <= INT32_DIGITS ? PrimitiveTypeName.INT32 : PrimitiveTypeName.INT64;
            }
            default -> PrimitiveTypeName.INT64;
        };
    }

    private static @Nullable LogicalTypeAnnotation logical(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> LogicalTypeAnnotation.intType(Byte.SIZE);
            case SMALLINT -> LogicalTypeAnnotation.intType(Short.SIZE);
            case DECIMAL -> LogicalTypeAnnotation.decimalType(type.scale(), type.precision());
            case STRING -> LogicalTypeAnnotation.stringType();
            case DATE -> LogicalTypeAnnotation.dateType();
            case TIME -> LogicalTypeAnnotation.timeType(false, unit(type));
            case TIMESTAMP, TIMESTAMPTZ ->
                LogicalTypeAnnotation.timestampType(type.kind() == TypeKind.TIMESTAMPTZ, unit(type));
            case ARRAY -> LogicalTypeAnnotation.listType();
            case MAP -> LogicalTypeAnnotation.mapType();
            case GEOMETRY -> GeoParquet.annotation(type);
            case BOOLEAN, INT, BIGINT, FLOAT, DOUBLE, BINARY, STRUCT -> null;
        };
    }

    private static TimeUnit unit(DataType type) {
        return switch (type.precision()) {
            case 3 -> TimeUnit.MILLIS;
            case 6 -> TimeUnit.MICROS;
            default -> TimeUnit.NANOS;
        };
    }
}
