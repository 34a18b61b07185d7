package io.staffa.arrow.internal;

import io.staffa.format.BytesVector;
import io.staffa.format.DataType;
import io.staffa.format.GeometryVector;
import io.staffa.format.TypeKind;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseVariableWidthViewVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** Decodes strings and binary values that are not NULL. */
final class BytesDecoders {
    /** A view is a length, and then up to 12 bytes, or else a prefix, a buffer's number and an offset. */
    private static final long VIEW_BYTES = 16;

    private static final int INLINE_BYTES = 12;

    private BytesDecoders() {}

    static Decoder of(FieldVector in, BytesVector out) {
        if (in instanceof BaseVariableWidthViewVector views) {
            return views(views.getDataBuffer(), views.getDataBuffers(), out);
        }
        ArrowType type = in.getField().getType();
        if (type instanceof ArrowType.Null) {
            return Decoder.eachRow(row -> out.appendNull());
        }
        return type instanceof ArrowType.FixedSizeBinary && out.type().kind() == TypeKind.STRING
                ? uuids(in.getDataBuffer(), out)
                : packed(in.getDataBuffer(), Spans.of(in), out);
    }

    static Decoder shapes(FieldVector in, GeometryVector out) {
        BytesVector wkb = new BytesVector(DataType.BINARY);
        Decoder bytes = of(in, wkb);
        return (from, count) -> {
            wkb.clear();
            bytes.append(from, count);
            for (int row = 0; row < count; row++) {
                out.appendWkb(wkb.data(), wkb.starts()[row], wkb.lengths()[row]);
            }
        };
    }

    private static Decoder packed(ArrowBuf data, Spans spans, BytesVector out) {
        return (from, count) -> {
            long first = spans.start(from);
            int last = from + count - 1;
            int next = copy(data, first, Math.toIntExact(spans.start(last) + spans.length(last) - first), out);
            int at = out.grow(count);
            for (int i = 0; i < count; i++) {
                out.starts()[at + i] = next;
                out.lengths()[at + i] = spans.length(from + i);
                next += out.lengths()[at + i];
            }
        };
    }

    private static Decoder views(ArrowBuf views, List<ArrowBuf> buffers, BytesVector out) {
        return Decoder.eachRow(row -> {
            long view = row * VIEW_BYTES;
            int length = views.getInt(view);
            int start = length <= INLINE_BYTES
                    ? copy(views, view + Integer.BYTES, length, out)
                    : copy(
                            buffers.get(views.getInt(view + 2 * Integer.BYTES)),
                            views.getInt(view + 3 * Integer.BYTES),
                            length,
                            out);
            int at = out.grow(1);
            out.starts()[at] = start;
            out.lengths()[at] = length;
        });
    }

    private static Decoder uuids(ArrowBuf data, BytesVector out) {
        return Decoder.eachRow(row -> {
            long high = Long.reverseBytes(data.getLong(2L * row * Long.BYTES));
            long low = Long.reverseBytes(data.getLong((2L * row + 1) * Long.BYTES));
            out.append(new UUID(high, low).toString());
        });
    }

    /** Returns where the bytes now start. The range is checked first, so that a damaged length allocates nothing. */
    private static int copy(ArrowBuf data, long from, int length, BytesVector out) {
        Objects.checkFromIndexSize(from, length, data.capacity());
        int start = out.allocate(length);
        data.getBytes(from, out.data(), start, length);
        return start;
    }
}
