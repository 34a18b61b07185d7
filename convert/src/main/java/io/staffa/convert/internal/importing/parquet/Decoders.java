package io.staffa.convert.internal.importing.parquet;

import io.staffa.convert.internal.importing.conversion.Utf8;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;

/** A {@link ValueDecoder} for each way that Parquet stores a value. */
final class Decoders {
    private Decoders() {}

    static void bool(ColumnReader in, ColumnVector out) {
        ((LongVector) out).appendLong(in.getBoolean() ? 1 : 0);
    }

    static void int32(ColumnReader in, ColumnVector out) {
        ((LongVector) out).appendLong(in.getInteger());
    }

    static void unsigned32(ColumnReader in, ColumnVector out) {
        ((LongVector) out).appendLong(Integer.toUnsignedLong(in.getInteger()));
    }

    static void int64(ColumnReader in, ColumnVector out) {
        ((LongVector) out).appendLong(in.getLong());
    }

    static void unsigned64(ColumnReader in, ColumnVector out) {
        long value = in.getLong();
        BigInteger low = BigInteger.valueOf(value & Long.MAX_VALUE);
        out.append(value < 0 ? low.setBit(Long.SIZE - 1) : low);
    }

    static void float32(ColumnReader in, ColumnVector out) {
        ((LongVector) out).appendFloat(in.getFloat());
    }

    static void float64(ColumnReader in, ColumnVector out) {
        ((LongVector) out).appendDouble(in.getDouble());
    }

    /** IEEE 754 half precision: a sign, 5 bits of exponent biased by 15, and 10 of fraction. */
    static void float16(ColumnReader in, ColumnVector out) {
        int bits = in.getBinary().get2BytesLittleEndian();
        int exponent = (bits >> 10) & 0x1f;
        int fraction = bits & 0x3ff;
        float size;
        if (exponent == 0x1f) {
            size = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
        } else {
            size = Math.scalb((float) (exponent == 0 ? 2 * fraction : 0x400 + fraction), exponent - 25);
        }
        ((LongVector) out).appendFloat(bits < 0 ? -size : size);
    }

    static void bytes(ColumnReader in, ColumnVector out) {
        BytesVector vector = (BytesVector) out;
        Binary value = in.getBinary();
        ByteBuffer buffer = value.toByteBuffer();
        if (buffer.hasArray()) {
            vector.appendBytes(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
        } else {
            vector.appendBytes(value.getBytes(), 0, value.length());
        }
    }

    /** A writer would refuse bad text too, but could not name its file and row. */
    static void string(ColumnReader in, ColumnVector out) {
        bytes(in, out);
        BytesVector vector = (BytesVector) out;
        int row = vector.size() - 1;
        byte[] data = vector.data();
        int start = vector.starts()[row];
        int end = start + vector.lengths()[row];
        int bits = 0;
        for (int at = start; at < end; at++) {
            bits |= data[at];
        }
        if (bits < 0) {
            Utf8.decode(vector.bytesAt(row));
        }
    }

    static void uuid(ColumnReader in, ColumnVector out) {
        ByteBuffer bytes = ByteBuffer.wrap(in.getBinary().getBytes());
        out.append(new UUID(bytes.getLong(), bytes.getLong()).toString());
    }

    /** Big-endian two's complement, of any length. */
    static void decimal(ColumnReader in, ColumnVector out) {
        byte[] bytes = in.getBinary().getBytes();
        BigInteger unscaled = bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes);
        if (out instanceof LongVector longs && unscaled.bitLength() < Long.SIZE) {
            longs.appendLong(unscaled.longValue());
        } else {
            out.append(new BigDecimal(unscaled, out.type().scale()));
        }
    }

    /** A count of the unit that the vector's scale gives. */
    static void seconds(ColumnReader in, ColumnVector out) {
        out.append(BigDecimal.valueOf(in.getLong(), out.type().scale()));
    }

    /** Months, days and milliseconds, each unsigned and little-endian, as ISO 8601 text. */
    static void interval(ColumnReader in, ColumnVector out) {
        ByteBuffer parts = in.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        String months = Integer.toUnsignedString(parts.getInt());
        String days = Integer.toUnsignedString(parts.getInt());
        BigDecimal seconds = BigDecimal.valueOf(Integer.toUnsignedLong(parts.getInt()), 3);
        out.append(
                "P" + months + "M" + days + "DT" + seconds.stripTrailingZeros().toPlainString() + "S");
    }
}
