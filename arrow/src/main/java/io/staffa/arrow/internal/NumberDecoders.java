package io.staffa.arrow.internal;

import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import io.staffa.format.StaffaException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.util.Float16;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** Decodes booleans, numbers, dates and times that are not NULL. */
final class NumberDecoders {
    private static final long MILLIS_PER_SECOND = 1000;
    private static final long SECONDS_PER_DAY = 86_400;

    private NumberDecoders() {}

    static Decoder of(FieldVector in, ColumnVector out) {
        ArrowBuf data = in.getDataBuffer();
        ArrowType type = in.getField().getType();
        return switch (type.getTypeID()) {
            case Bool -> longs(out, row -> (data.getByte(row >> 3) >> (row & 7)) & 1);
            case Int -> integers(data, (ArrowType.Int) type, out);
            case FloatingPoint -> floats(data, ((ArrowType.FloatingPoint) type).getPrecision(), (LongVector) out);
            case Decimal -> decimals(data, (ArrowType.Decimal) type, out);
            case Date ->
                ((ArrowType.Date) type).getUnit() == DateUnit.DAY
                        ? longs(out, row -> signed(data, Integer.BYTES, row))
                        : longs(out, row -> days(signed(data, Long.BYTES, row)));
            case Time -> times(data, (ArrowType.Time) type, out);
            default ->
                ((ArrowType.Timestamp) type).getUnit() == TimeUnit.SECOND
                        ? longs(out, row -> millis(signed(data, Long.BYTES, row)))
                        : longs(out, row -> signed(data, Long.BYTES, row));
        };
    }

    static long signed(ArrowBuf data, int width, long index) {
        return switch (width) {
            case Byte.BYTES -> data.getByte(index);
            case Short.BYTES -> data.getShort(index * Short.BYTES);
            case Integer.BYTES -> data.getInt(index * Integer.BYTES);
            default -> data.getLong(index * Long.BYTES);
        };
    }

    private static Decoder longs(ColumnVector out, IntToLongFunction value) {
        return (from, count) -> {
            int at = out.grow(count);
            long[] values = ((LongVector) out).values();
            for (int i = 0; i < count; i++) {
                values[at + i] = value.applyAsLong(from + i);
            }
        };
    }

    private static Decoder integers(ArrowBuf data, ArrowType.Int type, ColumnVector out) {
        int width = type.getBitWidth() / Byte.SIZE;
        if (!out.type().isLongBacked()) {
            return Decoder.eachRow(row -> {
                long bits = signed(data, width, row);
                out.append(
                        bits >= 0
                                ? BigInteger.valueOf(bits)
                                : BigInteger.valueOf(bits & Long.MAX_VALUE).setBit(63));
            });
        }
        long mask = type.getIsSigned() ? -1 : (1L << type.getBitWidth()) - 1;
        return longs(out, row -> signed(data, width, row) & mask);
    }

    private static Decoder floats(ArrowBuf data, FloatingPointPrecision precision, LongVector out) {
        return Decoder.eachRow(
                switch (precision) {
                    case HALF -> row -> out.appendFloat(Float16.toFloat(data.getShort((long) row * Short.BYTES)));
                    case SINGLE -> row -> out.appendFloat(data.getFloat((long) row * Float.BYTES));
                    case DOUBLE -> row -> out.appendDouble(data.getDouble((long) row * Double.BYTES));
                });
    }

    private static Decoder decimals(ArrowBuf data, ArrowType.Decimal type, ColumnVector out) {
        int width = type.getBitWidth() / Byte.SIZE;
        IntConsumer anyValue = row -> {
            byte[] bigEndian = new byte[width];
            for (int i = 0; i < width; i++) {
                bigEndian[width - 1 - i] = data.getByte((long) row * width + i);
            }
            out.append(new BigDecimal(new BigInteger(bigEndian), type.getScale()));
        };
        if (!(out instanceof LongVector narrow) || type.getScale() < 0 || width != 2 * Long.BYTES) {
            return Decoder.eachRow(anyValue);
        }
        long limit = (long) Math.pow(10, out.type().precision());
        return Decoder.eachRow(row -> {
            long low = signed(data, Long.BYTES, 2L * row);
            if (signed(data, Long.BYTES, 2L * row + 1) == low >> 63 && low > -limit && low < limit) {
                narrow.appendLong(low);
            } else {
                anyValue.accept(row);
            }
        });
    }

    private static Decoder times(ArrowBuf data, ArrowType.Time type, ColumnVector out) {
        int width = type.getBitWidth() / Byte.SIZE;
        long factor = type.getUnit() == TimeUnit.SECOND ? MILLIS_PER_SECOND : 1;
        long day = SECONDS_PER_DAY * (long) Math.pow(10, out.type().precision());
        return longs(out, row -> {
            long time = signed(data, width, row);
            if (time < 0 || time >= day / factor) {
                throw new StaffaException(
                        time + " " + type.getUnit().name().toLowerCase(Locale.ROOT) + "s is not a time of day");
            }
            return time * factor;
        });
    }

    private static long days(long millis) {
        long days = millis / (SECONDS_PER_DAY * MILLIS_PER_SECOND);
        if (days * SECONDS_PER_DAY * MILLIS_PER_SECOND != millis || days != (int) days) {
            throw new StaffaException(
                    Instant.ofEpochMilli(millis) + " does not fit DATE. Cast the column to a timestamp");
        }
        return days;
    }

    private static long millis(long seconds) {
        if (seconds < Long.MIN_VALUE / MILLIS_PER_SECOND || seconds > Long.MAX_VALUE / MILLIS_PER_SECOND) {
            throw new StaffaException(seconds + " seconds from 1970 does not fit TIMESTAMP(3)");
        }
        return seconds * MILLIS_PER_SECOND;
    }
}
