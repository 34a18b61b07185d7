package io.staffa.convert.internal.printing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteWriter;
import java.util.HexFormat;

/** Prints values as {@link ValueText} spells them. It makes no object for the usual ones, and asks that for the rest. */
final class BareValues {
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);
    private static final HexFormat HEX = HexFormat.of();

    private BareValues() {}

    /** Returns a printer that neither quotes nor escapes. */
    static ValuePrinter of(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> (values, row, out) -> write(longAt(values, row) != 0 ? TRUE : FALSE, out);
            case TINYINT, SMALLINT, INT, BIGINT -> (values, row, out) -> Numbers.integer(longAt(values, row), out);
            case FLOAT, DOUBLE -> BareValues::floating;
            case DECIMAL -> BareValues::decimal;
            case DATE -> BareValues::date;
            case TIME -> BareValues::time;
            case TIMESTAMP, TIMESTAMPTZ -> BareValues::timestamp;
            case BINARY -> BareValues::binary;
            case STRING, GEOMETRY, ARRAY, MAP, STRUCT -> BareValues::any;
        };
    }

    static void write(byte[] text, ByteWriter out) {
        out.writeBytes(text, 0, text.length);
    }

    private static void floating(ColumnVector values, int row, ByteWriter out) {
        if (!Numbers.floating(((LongVector) values).doubleAt(row), values.type().kind() == TypeKind.FLOAT, out)) {
            any(values, row, out);
        }
    }

    private static void decimal(ColumnVector values, int row, ByteWriter out) {
        long unscaled = values instanceof BytesVector wide ? wide.unscaledOr(row, Long.MIN_VALUE) : longAt(values, row);
        if (!Numbers.decimal(unscaled, values.type().scale(), out)) {
            any(values, row, out);
        }
    }

    private static void date(ColumnVector values, int row, ByteWriter out) {
        if (!Times.date(longAt(values, row), out)) {
            any(values, row, out);
        }
    }

    private static void time(ColumnVector values, int row, ByteWriter out) {
        if (!Times.time(longAt(values, row), values.type().precision(), out)) {
            any(values, row, out);
        }
    }

    private static void timestamp(ColumnVector values, int row, ByteWriter out) {
        if (!Times.timestamp(longAt(values, row), values.type().precision(), out)) {
            any(values, row, out);
        } else if (values.type().kind() == TypeKind.TIMESTAMPTZ) {
            out.writeByte('Z');
        }
    }

    private static void binary(ColumnVector values, int row, ByteWriter out) {
        BytesVector bytes = (BytesVector) values;
        hex(bytes.data(), bytes.starts()[row], bytes.starts()[row] + bytes.lengths()[row], out);
    }

    static void hex(byte[] data, int start, int end, ByteWriter out) {
        int length = end - start;
        int at = out.allocate(Math.multiplyExact(2, length));
        byte[] text = out.array();
        for (int i = 0; i < length; i++) {
            text[at + 2 * i] = (byte) HEX.toHighHexDigit(data[start + i]);
            text[at + 2 * i + 1] = (byte) HEX.toLowHexDigit(data[start + i]);
        }
    }

    private static void any(ColumnVector values, int row, ByteWriter out) {
        write(ValueText.of(requireNonNull(values.value(row))).getBytes(UTF_8), out);
    }

    private static long longAt(ColumnVector values, int row) {
        return ((LongVector) values).longAt(row);
    }
}
