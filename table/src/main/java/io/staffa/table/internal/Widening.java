package io.staffa.table.internal;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.TypeKind;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types that a column may grow to without loss: wider integers, decimals of more digits, and DOUBLE. */
final class Widening {
    private static final Map<TypeKind, Integer> INTEGER_DIGITS =
            Map.of(TypeKind.TINYINT, 3, TypeKind.SMALLINT, 5, TypeKind.INT, 10, TypeKind.BIGINT, 19);

    private Widening() {}

    /** Returns the narrowest type that holds every value of both, or null. */
    static @Nullable DataType common(DataType a, DataType b) {
        if (a.equals(b)) {
            return a;
        }
        if (a.kind().isFloating()
                || b.kind().isFloating()
                || !a.kind().isNumeric()
                || !b.kind().isNumeric()) {
            return a.kind().isFloating() && b.kind().isFloating() ? DataType.DOUBLE : null;
        }
        if (a.kind().isInteger() && b.kind().isInteger()) {
            return wholeDigits(a) > wholeDigits(b) ? a : b;
        }
        int scale = Math.max(a.scale(), b.scale());
        int precision = Math.max(wholeDigits(a), wholeDigits(b)) + scale;
        return precision <= DataType.MAX_PRECISION ? DataType.decimal(precision, scale) : null;
    }

    /** Returns the values as a type that theirs widens to. */
    static ColumnVector widen(ColumnVector values, DataType type) {
        if (values.type().equals(type)) {
            return values;
        }
        ColumnVector wide = ColumnVector.of(type);
        if (type.isLongBacked()
                && !type.kind().isFloating()
                && type.scale() == values.type().scale()) {
            // The stored longs are the same.
            wide.appendRange(values, 0, values.size());
        } else {
            for (int row = 0; row < values.size(); row++) {
                wide.append(values.value(row));
            }
        }
        return wide;
    }

    private static int wholeDigits(DataType type) {
        return INTEGER_DIGITS.getOrDefault(type.kind(), type.precision() - type.scale());
    }
}
