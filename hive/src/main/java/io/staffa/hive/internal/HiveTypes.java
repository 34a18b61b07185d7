package io.staffa.hive.internal;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The Staffa type of each Hive type. */
public final class HiveTypes {
    private HiveTypes() {}

    /** Returns the type that holds a Hive type, or refuses it. */
    public static DataType of(TypeInfo type) {
        if (type instanceof ListTypeInfo list) {
            return DataType.array(of(list.getListElementTypeInfo()));
        }
        if (type instanceof MapTypeInfo map) {
            return DataType.map(of(map.getMapKeyTypeInfo()), of(map.getMapValueTypeInfo()));
        }
        if (type instanceof StructTypeInfo struct) {
            return DataType.struct(schema(struct.getAllStructFieldNames(), struct.getAllStructFieldTypeInfos()));
        }
        if (!(type instanceof PrimitiveTypeInfo primitive)) {
            throw unsupported(type);
        }
        return switch (primitive.getPrimitiveCategory()) {
            case BOOLEAN -> DataType.BOOLEAN;
            case BYTE -> DataType.TINYINT;
            case SHORT -> DataType.SMALLINT;
            case INT -> DataType.INT;
            case LONG -> DataType.BIGINT;
            case FLOAT -> DataType.FLOAT;
            case DOUBLE -> DataType.DOUBLE;
            case DECIMAL -> DataType.decimal(((DecimalTypeInfo) type).precision(), ((DecimalTypeInfo) type).scale());
            case STRING, CHAR, VARCHAR -> DataType.STRING;
            case BINARY -> DataType.BINARY;
            case DATE -> DataType.DATE;
            case TIMESTAMP -> DataType.TIMESTAMP;
            case TIMESTAMPLOCALTZ -> DataType.TIMESTAMPTZ;
            default -> throw unsupported(type);
        };
    }

    static Schema schema(List<String> names, List<TypeInfo> types) {
        return Schema.of(IntStream.range(0, names.size())
                .mapToObj(i -> Field.of(names.get(i), of(types.get(i))))
                .toList());
    }

    private static StaffaException unsupported(TypeInfo type) {
        return new StaffaException("A Staffa table cannot hold the type " + type);
    }
}
