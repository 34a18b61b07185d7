package io.staffa.format;

import io.staffa.format.internal.DeclarationParser;
import io.staffa.format.internal.FieldPaths;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.value.Narrowing;
import io.staffa.format.internal.value.Widening;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column's type. Immutable. {@link #toString} gives the text that {@link #parse} reads. */
public final class DataType {
    /** The most digits that a DECIMAL holds. */
    public static final int MAX_PRECISION = 38;

    public static final DataType BOOLEAN = of(TypeKind.BOOLEAN, 0, 0);
    public static final DataType TINYINT = of(TypeKind.TINYINT, 0, 0);
    public static final DataType SMALLINT = of(TypeKind.SMALLINT, 0, 0);
    public static final DataType INT = of(TypeKind.INT, 0, 0);
    public static final DataType BIGINT = of(TypeKind.BIGINT, 0, 0);
    public static final DataType FLOAT = of(TypeKind.FLOAT, 0, 0);
    public static final DataType DOUBLE = of(TypeKind.DOUBLE, 0, 0);
    public static final DataType STRING = of(TypeKind.STRING, 0, 0);
    public static final DataType BINARY = of(TypeKind.BINARY, 0, 0);
    public static final DataType DATE = of(TypeKind.DATE, 0, 0);
    /** A time of day in microseconds. */
    public static final DataType TIME = time(6);
    /** A date and time without a zone, in microseconds. */
    public static final DataType TIMESTAMP = timestamp(6);
    /** An instant in microseconds. */
    public static final DataType TIMESTAMPTZ = timestampTz(6);

    /** Shapes in longitude and latitude. */
    public static final DataType GEOMETRY = geometry("");

    private static final int MAX_LONG_PRECISION = 18;

    private final TypeKind kind;
    private final int precision;
    private final int scale;

    /** A struct's fields, or a list's one element. */
    private final @Nullable Schema members;

    private final int depth;

    private final String system;

    private DataType(TypeKind kind, int precision, int scale, @Nullable Schema members) {
        this(kind, precision, scale, members, "");
    }

    private DataType(TypeKind kind, int precision, int scale, @Nullable Schema members, String system) {
        this.system = system;
        this.kind = kind;
        this.precision = precision;
        this.scale = scale;
        this.members = members;
        // A map's entry is no level of its own.
        this.depth = members == null
                ? 0
                : members.fields().stream()
                                .mapToInt(member -> member.type().depth)
                                .max()
                                .orElse(0)
                        + (kind == TypeKind.MAP ? 0 : 1);
        Schemas.requireDepth(depth);
    }

    /** Returns how many columns a file stores for one of this type. */
    int storedColumns() {
        return members == null ? 1 : 1 + members.storedColumns();
    }

    /** Returns the characters that this type's fields add to the full names of those columns. */
    int nameCharacters() {
        return members == null ? 0 : members.nameCharacters();
    }

    /** Returns the flat type with these parameters, which are 0 where the kind has none. */
    public static DataType of(TypeKind kind, int precision, int scale) {
        if (kind.isNested()) {
            throw new StaffaException(kind + " needs the types that it holds");
        }
        if (kind == TypeKind.DECIMAL) {
            if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
                throw new StaffaException("DECIMAL(" + precision + "," + scale
                        + ") is not a type: the precision must be 1 to 38, and the scale 0 to the precision");
            }
        } else if (kind.hasTime()) {
            if ((precision != 3 && precision != 6 && precision != 9) || scale != 0) {
                throw new StaffaException(kind + " takes 3, 6 or 9 fraction digits, as in " + kind + "(6)");
            }
        } else if (precision != 0 || scale != 0) {
            throw new StaffaException(kind + " takes no parameters");
        }
        return new DataType(kind, precision, scale, null);
    }

    /** Returns the type of lists whose elements are of a type, or NULL. */
    public static DataType array(DataType element) {
        return new DataType(TypeKind.ARRAY, 0, 0, Schema.of(Field.of("element", element)));
    }

    /** Returns the type of maps, whose keys are distinct and never NULL. */
    public static DataType map(DataType key, DataType value) {
        DataType entry = struct(Schema.of(Field.required("key", key), Field.of("value", value)));
        return new DataType(TypeKind.MAP, 0, 0, Schema.of(Field.required("entry", entry)));
    }

    /** Returns the type of shapes in a coordinate system such as {@code EPSG:3857}, or with "" in longitude and latitude. */
    public static DataType geometry(String system) {
        Schema parts = Schema.of(
                Field.of("x", DOUBLE),
                Field.of("y", DOUBLE),
                Field.of("x_max", DOUBLE),
                Field.of("y_max", DOUBLE),
                Field.of("wkb", BINARY));
        boolean usual = system.equalsIgnoreCase("OGC:CRS84") || system.equalsIgnoreCase("EPSG:4326");
        return new DataType(TypeKind.GEOMETRY, 0, 0, parts, usual ? "" : system);
    }

    /** Returns the type of structs. A NOT NULL field has a value wherever its struct does. */
    public static DataType struct(Schema fields) {
        return new DataType(TypeKind.STRUCT, 0, 0, fields);
    }

    /** Returns a decimal of {@code precision} digits, {@code scale} of them after the point. */
    public static DataType decimal(int precision, int scale) {
        return of(TypeKind.DECIMAL, precision, scale);
    }

    /** Returns TIME with 3, 6 or 9 fraction digits. */
    public static DataType time(int fractionDigits) {
        return of(TypeKind.TIME, fractionDigits, 0);
    }

    /** Returns TIMESTAMP with 3, 6 or 9 fraction digits. */
    public static DataType timestamp(int fractionDigits) {
        return of(TypeKind.TIMESTAMP, fractionDigits, 0);
    }

    /** Returns TIMESTAMPTZ with 3, 6 or 9 fraction digits. */
    public static DataType timestampTz(int fractionDigits) {
        return of(TypeKind.TIMESTAMPTZ, fractionDigits, 0);
    }

    /** Reads a type such as {@code INT}, {@code DECIMAL(12,2)} or {@code MAP<STRING, STRUCT<x INT, y ARRAY<DATE>>>}. */
    public static DataType parse(String text) {
        DeclarationParser parser = new DeclarationParser(text, "type");
        DataType type = parser.type();
        parser.end();
        return type;
    }

    /** Returns the kind. */
    public TypeKind kind() {
        return kind;
    }

    /** Returns a decimal's digits, a time's fraction digits, or 0. */
    public int precision() {
        return precision;
    }

    /** Returns a decimal's digits after the point, or 0. */
    public int scale() {
        return scale;
    }

    /** Returns a GEOMETRY's coordinate system, which is empty for longitude and latitude, and for other types. */
    public String system() {
        return system;
    }

    /** Returns a STRUCT's fields, or a GEOMETRY's as {@link GeometryVector} describes them. */
    public Schema fields() {
        return members(kind.hasFields());
    }

    /** Returns the type of an ARRAY's elements, or of a MAP's entries, which are structs of a key and a value. */
    public DataType elementType() {
        return members(kind.isList()).field(0).type();
    }

    /** Returns the type of a MAP's keys. */
    public DataType keyType() {
        return entry().field(0).type();
    }

    /** Returns the type of a MAP's values. */
    public DataType valueType() {
        return entry().field(1).type();
    }

    private Schema entry() {
        return members(kind == TypeKind.MAP).field(0).type().fields();
    }

    private Schema members(boolean rightKind) {
        if (!rightKind || members == null) {
            throw new IllegalStateException(this + " has no such parts");
        }
        return members;
    }

    /**
     * Returns whether values of this type can be read as another without loss: as a wider integer, a decimal of more
     * digits, a DOUBLE, or a nested type whose parts widen. Structs match their fields by name, and either may have more.
     */
    public boolean widensTo(DataType other) {
        return Widening.widens(this, other);
    }

    /**
     * Returns this type with only the struct fields, at any depth, that another names too. A struct keeps its first
     * field if it would have none, and a map's keys stay whole.
     */
    public DataType withFieldsOf(DataType other) {
        return Narrowing.toFieldsOf(this, other);
    }

    /** Returns whether values lie in a {@link LongVector}. Those of other flat types lie in a {@link BytesVector}. */
    public boolean isLongBacked() {
        return kind != TypeKind.STRING && kind != TypeKind.BINARY && precision <= MAX_LONG_PRECISION && members == null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof DataType type
                        && kind == type.kind
                        && precision == type.precision
                        && scale == type.scale
                        && system.equals(type.system)
                        && Objects.equals(members, type.members));
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, precision, scale, members);
    }

    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case ARRAY -> "ARRAY<" + elementType() + ">";
            case MAP -> "MAP<" + keyType() + ", " + valueType() + ">";
            case STRUCT -> "STRUCT<" + fields() + ">";
            case GEOMETRY -> system.isEmpty() ? "GEOMETRY" : "GEOMETRY(" + FieldPaths.quoted(system) + ")";
            default -> kind.hasTime() && precision != 6 ? kind + "(" + precision + ")" : kind.name();
        };
    }
}
