package io.staffa.service.internal.follow;

import io.staffa.format.DataType;
import io.staffa.format.TypeKind;

/**
 * A column as PostgreSQL's catalog has it.
 *
 * @param number its {@code attnum}, which tells it from a dropped column of the same name
 * @param baseType the name of the type inside any domains and arrays, or empty unless that is built in or PostGIS's
 * @param rank 0 unless it is an array
 * @param placeInKey from 1, or 0 if it is not in the primary key
 */
record SourceColumn(
        int number,
        String name,
        int typeOid,
        int modifier,
        String baseType,
        int baseModifier,
        int rank,
        boolean generated,
        int placeInKey) {
    private static final int NUMERIC_MODIFIER_OFFSET = 4;
    private static final int SRID_BITS = 0x0FFFFF00;

    /** Returns the type that holds its values. A geometry's is for longitude and latitude unless it declares an SRID. */
    DataType type() {
        DataType base = switch (baseType) {
            case "bool" -> DataType.BOOLEAN;
            case "int2" -> DataType.SMALLINT;
            case "int4" -> DataType.INT;
            case "int8", "oid" -> DataType.BIGINT;
            case "float4" -> DataType.FLOAT;
            case "float8" -> DataType.DOUBLE;
            case "numeric" -> decimal();
            case "bytea" -> DataType.BINARY;
            case "date" -> DataType.DATE;
            case "time" -> DataType.TIME;
            case "timestamp" -> DataType.TIMESTAMP;
            case "timestamptz" -> DataType.TIMESTAMPTZ;
            case "geometry", "geography" -> leavesSridOpen() ? DataType.GEOMETRY : Ewkb.typeOf(declaredSrid());
            default -> DataType.STRING;
        };
        boolean isShape = base.kind() == TypeKind.GEOMETRY;
        if (rank == 0) {
            return isShape && placeInKey > 0 ? DataType.STRING : base;
        }
        // Arrays of shapes and of boxes do not part their elements by commas.
        return rank > 1 || placeInKey > 0 || isShape || baseType.equals("box") ? DataType.STRING : DataType.array(base);
    }

    /** Returns whether a geometry's values alone tell its SRID. */
    boolean leavesSridOpen() {
        return baseModifier < 0 || declaredSrid() == 0;
    }

    private int declaredSrid() {
        return (baseModifier & SRID_BITS) >> Byte.SIZE;
    }

    private DataType decimal() {
        int precision = (baseModifier - NUMERIC_MODIFIER_OFFSET) >> Short.SIZE;
        // A negative scale reads as a large one.
        int scale = (baseModifier - NUMERIC_MODIFIER_OFFSET) & 0xFFFF;
        return baseModifier < 0 || precision > DataType.MAX_PRECISION || scale > precision
                ? DataType.STRING
                : DataType.decimal(precision, scale);
    }
}
