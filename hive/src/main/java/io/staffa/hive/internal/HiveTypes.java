package io.staffa.hive.internal;

import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The Staffa type of each Hive type. */
public final class HiveTypes {
    private static final String TIMESTAMP_DIGITS = "staffa.timestamp.digits";

    private HiveTypes() {}

    /** Returns the type that a table with these properties writes. */
    public static DataType stored(TypeInfo type, Properties table) {
        DataType stored = of(type);
        if (!stored.kind().hasTime()) {
            return stored;
        }
        String digits = table.getProperty(TIMESTAMP_DIGITS, "6");
        if (!Set.of("3", "6", "9").contains(digits)) {
            throw new StaffaException(TIMESTAMP_DIGITS + " must be 3, 6 or 9, not " + digits);
        }
        return DataType.of(stored.kind(), Integer.parseInt(digits), 0);
    }

    static DataType of(TypeInfo type) {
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

    private static StaffaException unsupported(TypeInfo type) {
        return new StaffaException("A Staffa table cannot hold the type " + type);
    }
}
