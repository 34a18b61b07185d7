package io.staffa.spark.internal.types;

import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.table.Table;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimeType;

/** The types that Spark sees Staffa's as. */
public record SparkTypes(boolean hasTimeType, boolean nanosAsLong) {
    public static final String NANOS_AS_LONG = "nanosAsLong";

    /** In a table's metadata: the columns that Spark wrote in a type that their stored one does not tell. */
    public static final String WRITTEN_TYPES = "staffa.spark.types";

    /** In a Spark column's metadata: its stored type, where a write would otherwise lose its geometry. */
    public static final String STORED_TYPE = "staffa.type";

    public static final SparkTypes DEFAULTS = new SparkTypes(true, false);

    public StructType schemaOf(Table table) {
        return schemaOf(table, table.schema());
    }

    /** Returns how a table reads once it has some columns. */
    public StructType schemaOf(Table table, Schema columns) {
        StructType written = table.snapshot()
                .map(snapshot -> snapshot.options().layout().metadata().get(WRITTEN_TYPES))
                .map(SparkTypes::parse)
                .map(first -> new StructType(Arrays.stream(first.fields())
                        .flatMap(column -> table
                                .snapshot()
                                .orElseThrow()
                                .presentNameOf(column.name())
                                .map(name -> DataTypes.createStructField(name, column.dataType(), true))
                                .stream())
                        .toArray(StructField[]::new)))
                .orElseGet(StructType::new);
        return new StructType(
                columns.fields().stream().map(field -> columnOf(field, written)).toArray(StructField[]::new));
    }

    public StructField columnOf(Field field) {
        Metadata metadata = holdsGeometry(field.type())
                ? new MetadataBuilder()
                        .putString(STORED_TYPE, field.type().toString())
                        .build()
                : Metadata.empty();
        return new StructField(field.name(), typeOf(field.type()), true, metadata);
    }

    public DataType typeOf(io.staffa.format.DataType type) {
        if (nanosAsLong && type.kind().hasTime() && type.precision() > TimeUnits.SPARK_DIGITS) {
            return DataTypes.LongType;
        }
        return switch (type.kind()) {
            case BOOLEAN -> DataTypes.BooleanType;
            case TINYINT -> DataTypes.ByteType;
            case SMALLINT -> DataTypes.ShortType;
            case INT -> DataTypes.IntegerType;
            case BIGINT -> DataTypes.LongType;
            case FLOAT -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
            case STRING -> DataTypes.StringType;
            case BINARY, GEOMETRY -> DataTypes.BinaryType;
            case DATE -> DataTypes.DateType;
            // Spark compares only times of one precision, and its literals have microseconds.
            case TIME ->
                hasTimeType
                        ? new TimeType(TimeUnits.SPARK_DIGITS)
                        : DataTypes.createDayTimeIntervalType(DayTimeIntervalType.HOUR(), DayTimeIntervalType.SECOND());
            case TIMESTAMP -> DataTypes.TimestampNTZType;
            case TIMESTAMPTZ -> DataTypes.TimestampType;
            case ARRAY -> DataTypes.createArrayType(typeOf(type.elementType()));
            case MAP -> DataTypes.createMapType(typeOf(type.keyType()), typeOf(type.valueType()));
            case STRUCT ->
                new StructType(
                        type.fields().fields().stream().map(this::columnOf).toArray(StructField[]::new));
        };
    }

    private StructField columnOf(Field field, StructType written) {
        StructField usual = columnOf(field);
        return Arrays.stream(written.fields())
                .filter(column ->
                        column.name().equals(field.name()) && StaffaTypes.fits(column.dataType(), field.type()))
                .map(column -> new StructField(usual.name(), column.dataType(), true, usual.metadata()))
                .findFirst()
                .orElse(usual);
    }

    /** As DDL, which unlike Spark's JSON names no class to load. */
    private static StructType parse(String text) {
        return StructType.fromDDL(text).asNullable();
    }

    private static boolean holdsGeometry(io.staffa.format.DataType type) {
        return switch (type.kind()) {
            case GEOMETRY -> true;
            case ARRAY, MAP -> holdsGeometry(type.elementType());
            case STRUCT -> type.fields().fields().stream().anyMatch(field -> holdsGeometry(field.type()));
            default -> false;
        };
    }
}
