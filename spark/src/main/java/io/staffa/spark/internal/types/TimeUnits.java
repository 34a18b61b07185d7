package io.staffa.spark.internal.types;

import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.StaffaException;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.TimeType;

/** Converts times and timestamps between a stored unit and Spark's, exactly or not at all. */
record TimeUnits(DataType stored, long storedPerSpark, long sparkPerStored, long grain) {
    /** Spark's times have microseconds at most, though its TIME counts them in nanoseconds. */
    static final int SPARK_DIGITS = 6;

    private static final int NANO_DIGITS = 9;

    static TimeUnits of(DataType stored, org.apache.spark.sql.types.DataType type) {
        int digits = type instanceof TimeType || type instanceof LongType ? NANO_DIGITS : SPARK_DIGITS;
        return new TimeUnits(
                stored,
                power(stored.precision() - digits),
                power(digits - stored.precision()),
                type instanceof LongType ? 1 : power(stored.precision() - SPARK_DIGITS));
    }

    boolean areSame() {
        return storedPerSpark == 1 && sparkPerStored == 1 && grain == 1;
    }

    long toSpark(long value) {
        if (value % grain != 0 || !fitsLong(value, sparkPerStored)) {
            LongVector shown = new LongVector(stored);
            shown.appendLong(value);
            throw new StaffaException("Spark cannot hold the " + stored + " value " + shown.value(0)
                    + (grain == 1
                            ? ""
                            : ", as it has only microseconds. Read it with the option " + SparkTypes.NANOS_AS_LONG
                                    + "=true"));
        }
        return value / storedPerSpark * sparkPerStored;
    }

    long toStored(long value) {
        if (value % sparkPerStored != 0 || !fitsLong(value, storedPerSpark)) {
            throw new StaffaException(stored + " cannot hold a value that is "
                    + (sparkPerStored > 1 ? "finer than its unit. Round it first" : "outside the years 1678 to 2261"));
        }
        return value / sparkPerStored * storedPerSpark;
    }

    private static boolean fitsLong(long value, long factor) {
        return Math.multiplyHigh(value, factor) == (value * factor) >> (Long.SIZE - 1);
    }

    private static long power(int digits) {
        return digits <= 0 ? 1 : (long) Math.pow(10, digits);
    }
}
