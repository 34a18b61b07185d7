package io.staffa.format.internal.key;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.value.FloatCodes;
import java.util.Arrays;

/**
 * Writes sort keys. Each column is the byte 1 for NULL, or the byte 0 and then its value: a long as 8 big-endian
 * bytes with the sign bit flipped, or a byte string with 0xFF after each 0x00 and two 0x00 at its end. A descending
 * column's value bytes are inverted. Keys are cut to {@link #LONGEST} bytes.
 */
public final class KeyBytes {
    static final int LONGEST = 128;

    private KeyBytes() {}

    public static byte[] of(Batch rows, int row, RowOrder key) {
        ByteWriter out = new ByteWriter();
        for (int i = 0; i < key.size() && out.size() < LONGEST; i++) {
            ColumnVector column = rows.column(key.columns()[i]);
            if (column.isNull(row)) {
                appendNull(out);
            } else if (column instanceof BytesVector text) {
                append(text.data(), text.starts()[row], text.lengths()[row], key.descending()[i], out);
            } else {
                append(column.type().kind(), ((LongVector) column).longAt(row), key.descending()[i], out);
            }
        }
        return finish(out);
    }

    static byte[] finish(ByteWriter out) {
        return Arrays.copyOf(out.array(), Math.min(LONGEST, out.size()));
    }

    static void appendNull(ByteWriter out) {
        out.writeByte(1);
    }

    static void appendPresentMarker(ByteWriter out) {
        out.writeByte(0);
    }

    static void append(TypeKind kind, long value, boolean descending, ByteWriter out) {
        appendPresentMarker(out);
        out.writeLong(
                Long.reverseBytes(FloatCodes.canonical(kind, value) ^ (descending ? Long.MAX_VALUE : Long.MIN_VALUE)));
    }

    static void append(byte[] data, int start, int length, boolean descending, ByteWriter out) {
        appendPresentMarker(out);
        int invert = descending ? 0xFF : 0;
        for (int i = start; i < start + Math.min(length, LONGEST); i++) {
            out.writeByte(data[i] ^ invert);
            if (data[i] == 0) {
                out.writeByte(0xFF ^ invert);
            }
        }
        out.writeByte(invert);
        out.writeByte(invert);
    }
}
