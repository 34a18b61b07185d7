package io.staffa.format.internal.group;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.StructVector;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import java.util.function.Consumer;

/**
 * Lists as byte strings, for a column group's records. A list is its {@code varint} length and its elements. An
 * element is a {@code u8}, 0 for NULL, or 1 and then a {@code signed} long, {@code sized} bytes, a list, or a struct's
 * fields as elements.
 */
public final class PackedLists {
    private PackedLists() {}

    public static BytesVector pack(ListVector lists) {
        BytesVector packed = new BytesVector(DataType.BINARY);
        ByteWriter out = new ByteWriter();
        for (int row = 0; row < lists.size(); row++) {
            if (lists.isNull(row)) {
                packed.appendNull();
            } else {
                out.truncate(0);
                write(lists, row, out);
                packed.appendBytes(out.array(), 0, out.size());
            }
        }
        return packed;
    }

    public static void unpack(BytesVector packed, ListVector out) {
        forEach(packed, out, in -> read(in, out));
    }

    /** Adds each list's length, without unpacking its elements. */
    public static void unpackLengths(BytesVector packed, LongVector out) {
        forEach(packed, out, in -> out.appendLong(in.readLength()));
    }

    private static void forEach(BytesVector packed, ColumnVector out, Consumer<ByteReader> reader) {
        ByteReader in = new ByteReader(packed.data(), 0, 0);
        for (int row = 0; row < packed.size(); row++) {
            if (packed.isNull(row)) {
                out.appendNull();
            } else {
                reader.accept(
                        in.reset(packed.data(), packed.starts()[row], packed.starts()[row] + packed.lengths()[row]));
            }
        }
    }

    private static void write(ColumnVector values, int row, ByteWriter out) {
        if (values instanceof LongVector longs) {
            out.writeSigned(longs.longAt(row));
        } else if (values instanceof BytesVector text) {
            out.writeVarint(text.lengths()[row]);
            out.writeBytes(text.data(), text.starts()[row], text.lengths()[row]);
        } else if (values instanceof ListVector lists) {
            out.writeVarint(lists.lengths()[row]);
            for (int i = 0; i < lists.lengths()[row]; i++) {
                writeElement(lists.elements(), lists.starts()[row] + i, out);
            }
        } else {
            ((StructVector) values).fields().forEach(field -> writeElement(field, row, out));
        }
    }

    private static void writeElement(ColumnVector values, int row, ByteWriter out) {
        out.writeByte(values.isNull(row) ? 0 : 1);
        if (!values.isNull(row)) {
            write(values, row, out);
        }
    }

    private static void read(ByteReader in, ColumnVector out) {
        if (out instanceof LongVector longs) {
            longs.appendLong(in.readSigned());
        } else if (out instanceof BytesVector text) {
            int length = in.readLength();
            text.appendBytes(in.array(), in.take(length), length);
        } else if (out instanceof ListVector lists) {
            int length = in.readLength();
            for (int i = 0; i < length; i++) {
                readElement(in, lists.elements());
            }
            lists.appendList(length);
        } else {
            ((StructVector) out).fields().forEach(field -> readElement(in, field));
            out.grow(1);
        }
    }

    private static void readElement(ByteReader in, ColumnVector out) {
        if (in.readByte() == 0) {
            out.appendNull();
        } else {
            read(in, out);
        }
    }
}
