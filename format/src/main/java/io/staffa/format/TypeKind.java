package io.staffa.format;

/** A type without its parameters. Each constant names the Java class of its values. */
public enum TypeKind {
    /** {@link Boolean}. */
    BOOLEAN,
    /** {@link Byte}. */
    TINYINT,
    /** {@link Short}. */
    SMALLINT,
    /** {@link Integer}. */
    INT,
    /** {@link Long}. */
    BIGINT,
    /** {@link Float}. */
    FLOAT,
    /** {@link Double}. */
    DOUBLE,
    /** {@link java.math.BigDecimal}. */
    DECIMAL,
    /** {@link String}. */
    STRING,
    /** {@code byte[]}. */
    BINARY,
    /** {@link java.time.LocalDate}. */
    DATE,
    /** {@link java.time.LocalTime}. */
    TIME,
    /** {@link java.time.LocalDateTime}. */
    TIMESTAMP,
    /** {@link java.time.Instant}. */
    TIMESTAMPTZ,
    /** {@link java.util.List}. */
    ARRAY,
    /** {@link java.util.Map}, in the order of its entries. No key is null. */
    MAP,
    /** {@link java.util.Map} from each field's name to its value. A list of the values is taken too. */
    STRUCT,
    /** {@link org.locationtech.jts.geom.Geometry}. WKB as a {@code byte[]} is taken too. */
    GEOMETRY;

    /** Returns whether this is STRUCT or GEOMETRY, whose values lie in a {@link StructVector}. */
    public boolean hasFields() {
        return this == STRUCT || this == GEOMETRY;
    }

    /** Returns whether this is ARRAY or MAP, whose values lie in a {@link ListVector}. */
    public boolean isList() {
        return this == ARRAY || this == MAP;
    }

    /** Returns whether values have parts and no order: ARRAY, MAP, STRUCT or GEOMETRY. */
    public boolean isNested() {
        return isList() || hasFields();
    }

    /** Returns whether this is TINYINT, SMALLINT, INT or BIGINT. */
    public boolean isInteger() {
        return this == TINYINT || this == SMALLINT || this == INT || this == BIGINT;
    }

    /** Returns whether this is FLOAT or DOUBLE. */
    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    /** Returns whether this is an integer, floating or decimal kind. */
    public boolean isNumeric() {
        return isInteger() || isFloating() || this == DECIMAL;
    }

    /** Returns whether values hold a time of day, and so count in a unit. */
    public boolean hasTime() {
        return this == TIME || this == TIMESTAMP || this == TIMESTAMPTZ;
    }
}
