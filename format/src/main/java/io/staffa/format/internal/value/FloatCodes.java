package io.staffa.format.internal.value;

import io.staffa.format.TypeKind;

/**
 * Maps floats one to one onto longs that sort as the floats do, so that encodings, bounds and indexes need only
 * know longs. The order is -Infinity, ..., -0.0, 0.0, ..., Infinity, then every NaN. Values that are equal to SQL
 * (the two zeros, all NaNs) are neighbours, so each is one range of codes.
 */
public final class FloatCodes {
    /** The count of NaNs with the sign bit set; subtracting it wraps them round to the top. */
    private static final long DOUBLE_NANS = (1L << 52) - 1;

    private static final int FLOAT_NANS = (1 << 23) - 1;

    private FloatCodes() {}

    public static long ofDouble(double value) {
        long bits = Double.doubleToRawLongBits(value);
        return (bits ^ (bits >> 63 >>> 1)) - DOUBLE_NANS;
    }

    public static double toDouble(long code) {
        long sortable = code + DOUBLE_NANS;
        return Double.longBitsToDouble(sortable ^ (sortable >> 63 >>> 1));
    }

    public static int ofFloat(float value) {
        int bits = Float.floatToRawIntBits(value);
        return (bits ^ (bits >> 31 >>> 1)) - FLOAT_NANS;
    }

    public static float toFloat(long code) {
        int sortable = (int) code + FLOAT_NANS;
        return Float.intBitsToFloat(sortable ^ (sortable >> 31 >>> 1));
    }

    /** Returns the code of the value of a FLOAT or DOUBLE kind that is nearest to {@code value}. */
    public static long of(TypeKind kind, double value) {
        return kind == TypeKind.FLOAT ? ofFloat((float) value) : ofDouble(value);
    }

    public static double value(TypeKind kind, long code) {
        return kind == TypeKind.FLOAT ? toFloat(code) : toDouble(code);
    }

    /** Returns one code for all that are equal to SQL. Values of other kinds are returned as they are. */
    public static long canonical(TypeKind kind, long code) {
        if (!kind.isFloating()) {
            return code;
        }
        double value = value(kind, code);
        return Double.isNaN(value) ? of(kind, Double.NaN) : value == 0 ? of(kind, 0.0) : code;
    }
}
