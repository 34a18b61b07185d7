package io.staffa.arrow.internal;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.GeometryVector;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.StaffaException;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** Lays a batch out as Arrow's buffers, each vector before its children. */
public final class BufferEncoder {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int STEP_ROWS = 512;

    /** Values are laid out here and then moved together, as an {@link ArrowBuf} checks every write. */
    private final byte[] step = new byte[STEP_ROWS * 2 * Long.BYTES];

    private final BufferAllocator allocator;
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<ArrowBuf> buffers = new ArrayList<>();

    private BufferEncoder(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    public static void load(Batch batch, VectorSchemaRoot root) {
        BufferEncoder encoder = new BufferEncoder(root.getVector(0).getAllocator());
        try {
            for (int column = 0; column < batch.schema().size(); column++) {
                encoder.add(batch.schema().field(column), batch.column(column), null);
            }
            try (ArrowRecordBatch records = new ArrowRecordBatch(batch.rowCount(), encoder.nodes, encoder.buffers)) {
                new VectorLoader(root).load(records);
            }
        } finally {
            encoder.buffers.forEach(ArrowBuf::close);
        }
    }

    private void add(Field field, ColumnVector in, @Nullable StructVector parent) {
        validity(field, in, parent);
        DataType type = in.type();
        if (in instanceof GeometryVector shapes) {
            BytesVector wkb = new BytesVector(DataType.BINARY);
            for (int row = 0; row < in.size(); row++) {
                wkb.append(in.isNull(row) ? null : shapes.wkbAt(row));
            }
            bytes(wkb);
        } else if (in instanceof StructVector struct) {
            for (int i = 0; i < struct.fields().size(); i++) {
                add(type.fields().field(i), struct.fields().get(i), struct);
            }
        } else if (in instanceof ListVector list) {
            offsets(list.lengths(), in.size());
            add(new Field(field.name(), type.elementType(), type.kind() == TypeKind.ARRAY), packed(list), null);
        } else if (type.kind() == TypeKind.BOOLEAN) {
            bits(in.size(), row -> ((LongVector) in).longAt(row) != 0);
        } else if (in instanceof LongVector longs) {
            longs(longs);
        } else if (type.kind() == TypeKind.DECIMAL) {
            wideDecimals(in);
        } else {
            bytes((BytesVector) in);
        }
    }

    /** A NOT NULL field shows its blank slot under a NULL struct, as some readers allow it no NULL at all. */
    private void validity(Field field, ColumnVector in, @Nullable StructVector parent) {
        int nulls = 0;
        for (int row = 0; in.mayHaveNulls() && row < in.size(); row++) {
            if (in.isNull(row) && field.nullable()) {
                nulls++;
            } else if (in.isNull(row) && (parent == null || !parent.isNull(row))) {
                throw new StaffaException("\"" + field.name() + "\" is NOT NULL, but holds a NULL");
            }
        }
        nodes.add(new ArrowFieldNode(in.size(), nulls));
        bits(nulls == 0 ? 0 : in.size(), row -> !in.isNull(row));
    }

    private void bits(int rows, IntPredicate isSet) {
        byte[] bits = new byte[(rows + 7) / Byte.SIZE];
        for (int row = 0; row < rows; row++) {
            bits[row >> 3] |= (byte) (isSet.test(row) ? 1 << (row & 7) : 0);
        }
        allocate(bits.length).setBytes(0, bits);
    }

    private void longs(LongVector in) {
        int width = ArrowTypes.width(in.type());
        ArrowBuf out = allocate((long) width * in.size());
        for (int from = 0; from < in.size(); from += STEP_ROWS) {
            int count = Math.min(STEP_ROWS, in.size() - from);
            layOut(in, from, count, width);
            out.setBytes((long) from * width, step, 0, (long) count * width);
        }
    }

    private void layOut(LongVector in, int from, int count, int width) {
        long[] values = in.values();
        TypeKind kind = in.type().kind();
        if (kind == TypeKind.DECIMAL) {
            for (int i = 0; i < count; i++) {
                LONGS.set(step, 2 * i * Long.BYTES, values[from + i]);
                LONGS.set(step, (2 * i + 1) * Long.BYTES, values[from + i] >> 63);
            }
        } else if (kind == TypeKind.DOUBLE) {
            for (int i = 0; i < count; i++) {
                LONGS.set(
                        step,
                        i * Long.BYTES,
                        in.isNull(from + i) ? 0 : Double.doubleToRawLongBits(in.doubleAt(from + i)));
            }
        } else if (kind == TypeKind.FLOAT) {
            for (int i = 0; i < count; i++) {
                INTS.set(
                        step,
                        i * Integer.BYTES,
                        in.isNull(from + i) ? 0 : Float.floatToRawIntBits(in.floatAt(from + i)));
            }
        } else {
            // Each value's high bytes are written over by the next.
            for (int i = 0; i < count; i++) {
                LONGS.set(step, i * width, values[from + i]);
            }
        }
    }

    private void wideDecimals(ColumnVector in) {
        long width = ArrowTypes.width(in.type());
        ArrowBuf out = allocate(width * in.size());
        for (int row = 0; row < in.size(); row++) {
            BigInteger unscaled = in.value(row) instanceof BigDecimal value ? value.unscaledValue() : BigInteger.ZERO;
            out.setLong(row * width, unscaled.longValue());
            out.setLong(row * width + Long.BYTES, unscaled.shiftRight(Long.SIZE).longValue());
        }
    }

    /** Rows that follow each other in memory are moved together. */
    private void bytes(BytesVector in) {
        ArrowBuf out = allocate(offsets(in.lengths(), in.size()));
        int[] starts = in.starts();
        int[] lengths = in.lengths();
        long at = 0;
        for (int row = 0; row < in.size(); ) {
            int start = starts[row];
            int end = start;
            for (; row < in.size() && starts[row] == end; row++) {
                end += lengths[row];
            }
            if (end > start) {
                out.setBytes(at, in.data(), start, (long) end - start);
                at += end - start;
            }
        }
    }

    /** Returns the sum of the lengths. */
    private long offsets(int[] lengths, int rows) {
        ArrowBuf out = allocate((rows + 1L) * Integer.BYTES);
        out.setInt(0, 0);
        long end = 0;
        for (int from = 0; from < rows; from += STEP_ROWS) {
            int count = Math.min(STEP_ROWS, rows - from);
            for (int i = 0; i < count; i++) {
                end += lengths[from + i];
                INTS.set(step, i * Integer.BYTES, (int) end);
            }
            out.setBytes((from + 1L) * Integer.BYTES, step, 0, (long) count * Integer.BYTES);
        }
        if (end > Integer.MAX_VALUE) {
            throw new StaffaException("An Arrow vector holds at most 2 GiB. Use smaller batches");
        }
        return end;
    }

    /** Returns exactly the rows' elements, in the rows' order. */
    private static ColumnVector packed(ListVector list) {
        int next = 0;
        boolean packed = true;
        for (int row = 0; packed && row < list.size(); row++) {
            packed = list.lengths()[row] == 0 || list.starts()[row] == next;
            next += list.lengths()[row];
        }
        if (packed && next == list.elements().size()) {
            return list.elements();
        }
        ListVector copy = new ListVector(list.type());
        copy.appendRange(list, 0, list.size());
        return copy.elements();
    }

    private ArrowBuf allocate(long bytes) {
        ArrowBuf buffer = allocator.buffer(bytes);
        buffers.add(buffer);
        return buffer.writerIndex(bytes);
    }
}
