package io.staffa.format;

import io.staffa.format.internal.DeclarationParser;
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

    private static final int MAX_LONG_PRECISION = 18;

    private final TypeKind kind;
    private final int precision;
    private final int scale;

    private DataType(TypeKind kind, int precision, int scale) {
        this.kind = kind;
        this.precision = precision;
        this.scale = scale;
    }

    /** Returns the type with these parameters, which are 0 where the kind has none. */
    public static DataType of(TypeKind kind, int precision, int scale) {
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
        return new DataType(kind, precision, scale);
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

    /** Reads a type such as {@code INT}, {@code DECIMAL(12,2)} or {@code TIMESTAMP(9)}. */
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

    /** Returns whether values lie in a {@link LongVector}; the others lie in a {@link BytesVector}. */
    public boolean isLongBacked() {
        return kind != TypeKind.STRING && kind != TypeKind.BINARY && precision <= MAX_LONG_PRECISION;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataType type
                && kind == type.kind
                && precision == type.precision
                && scale == type.scale;
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, precision, scale);
    }

    @Override
    public String toString() {
        if (kind == TypeKind.DECIMAL) {
            return "DECIMAL(" + precision + "," + scale + ")";
        }
        return kind.hasTime() && precision != 6 ? kind + "(" + precision + ")" : kind.name();
    }
}
