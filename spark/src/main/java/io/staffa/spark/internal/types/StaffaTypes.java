package io.staffa.spark.internal.types;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimeType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;

/** The types that Spark's values take in Staffa. */
public final class StaffaTypes {
    private static final Map<org.apache.spark.sql.types.DataType, DataType> SIMPLE = Map.ofEntries(
            Map.entry(DataTypes.BooleanType, DataType.BOOLEAN),
            Map.entry(DataTypes.ByteType, DataType.TINYINT),
            Map.entry(DataTypes.ShortType, DataType.SMALLINT),
            Map.entry(DataTypes.IntegerType, DataType.INT),
            Map.entry(DataTypes.LongType, DataType.BIGINT),
            Map.entry(DataTypes.FloatType, DataType.FLOAT),
            Map.entry(DataTypes.DoubleType, DataType.DOUBLE),
            Map.entry(DataTypes.BinaryType, DataType.BINARY),
            Map.entry(DataTypes.DateType, DataType.DATE),
            Map.entry(DataTypes.TimestampNTZType, DataType.TIMESTAMP),
            Map.entry(DataTypes.TimestampType, DataType.TIMESTAMPTZ));

    private StaffaTypes() {}

    /** Returns the columns that hold Spark's, keeping the types of a stored schema where those are what Spark sees. */
    public static Schema schemaOf(StructType columns, @Nullable Schema stored) {
        List<Field> fields = new ArrayList<>();
        for (StructField column : columns.fields()) {
            int position = stored == null ? -1 : stored.find(List.of(column.name()));
            DataType known = stored != null && position >= 0
                    ? stored.field(position).type()
                    : column.metadata().contains(SparkTypes.STORED_TYPE)
                            ? DataType.parse(column.metadata().getString(SparkTypes.STORED_TYPE))
                            : null;
            try {
                fields.add(Field.of(column.name(), typeOf(column.dataType(), known)));
            } catch (StaffaException e) {
                throw new StaffaException("Column \"" + column.name() + "\": " + e.getMessage(), e);
            }
        }
        return Schema.of(fields);
    }

    public static DataType typeOf(org.apache.spark.sql.types.DataType type, @Nullable DataType stored) {
        if (type instanceof StructType struct) {
            return DataType.struct(
                    schemaOf(struct, stored != null && stored.kind() == TypeKind.STRUCT ? stored.fields() : null));
        }
        if (type instanceof ArrayType array) {
            return DataType.array(typeOf(
                    array.elementType(),
                    stored != null && stored.kind() == TypeKind.ARRAY ? stored.elementType() : null));
        }
        if (type instanceof MapType map) {
            DataType known = stored != null && stored.kind() == TypeKind.MAP ? stored : null;
            return DataType.map(
                    typeOf(map.keyType(), known == null ? null : known.keyType()),
                    typeOf(map.valueType(), known == null ? null : known.valueType()));
        }
        return stored != null && standsFor(type, stored) ? stored : flatTypeOf(type);
    }

    /** Returns whether a stored type's values are those of a Spark type, with nothing widened or left out. */
    public static boolean fits(org.apache.spark.sql.types.DataType type, DataType stored) {
        DataType own = typeOf(type, stored);
        return own.widensTo(stored)
                && stored.widensTo(own)
                && stored.withFieldsOf(own).equals(stored);
    }

    /** Returns whether Spark orders and groups a flat type's values as Staffa does those that they are read from. */
    public static boolean comparesAlike(org.apache.spark.sql.types.DataType type, DataType stored) {
        if (stored.kind().isNested() || (type instanceof StringType text && !text.isUTF8BinaryCollation())) {
            return false;
        }
        DataType own = typeOf(type, stored);
        return own.equals(stored) || (own.kind().isInteger() && stored.kind().isInteger() && stored.widensTo(own));
    }

    private static boolean standsFor(org.apache.spark.sql.types.DataType type, DataType stored) {
        if (stored.kind().hasTime() && stored.precision() > TimeUnits.SPARK_DIGITS && type instanceof LongType) {
            return true;
        }
        return switch (stored.kind()) {
            case GEOMETRY -> type instanceof BinaryType;
            case TIME -> type instanceof TimeType || type instanceof DayTimeIntervalType;
            case TIMESTAMP -> type instanceof TimestampNTZType;
            case TIMESTAMPTZ -> type instanceof TimestampType;
            default -> false;
        };
    }

    private static DataType flatTypeOf(org.apache.spark.sql.types.DataType type) {
        if (type instanceof DecimalType decimal) {
            return DataType.decimal(decimal.precision(), decimal.scale());
        }
        if (type instanceof StringType) {
            return DataType.STRING;
        }
        if (type instanceof TimeType) {
            return DataType.TIME;
        }
        if (type instanceof DayTimeIntervalType || type instanceof YearMonthIntervalType) {
            return type instanceof DayTimeIntervalType ? DataType.BIGINT : DataType.INT;
        }
        DataType simple = SIMPLE.get(type);
        if (simple == null) {
            throw new StaffaException(
                    "Staffa has no type for Spark's " + type.catalogString() + ". Cast it, or give a geometry as WKB");
        }
        return simple;
    }
}
