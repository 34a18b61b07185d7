package io.staffa.arrow.internal;

import java.util.Objects;
import java.util.function.IntToLongFunction;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.LargeListViewVector;
import org.apache.arrow.vector.complex.ListViewVector;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** Where each row of an Arrow list lies among its elements, or each row of a string among its bytes. */
record Spans(IntToLongFunction starts, IntToLongFunction lengths) {
    static Spans of(FieldVector in) {
        ArrowType type = in.getField().getType();
        return switch (type.getTypeID()) {
            case FixedSizeList -> fixed(((ArrowType.FixedSizeList) type).getListSize());
            case FixedSizeBinary -> fixed(((ArrowType.FixedSizeBinary) type).getByteWidth());
            case ListView -> views(in.getOffsetBuffer(), ((ListViewVector) in).getSizeBuffer(), Integer.BYTES);
            case LargeListView -> views(in.getOffsetBuffer(), ((LargeListViewVector) in).getSizeBuffer(), Long.BYTES);
            case LargeList, LargeUtf8, LargeBinary -> offsets(in.getOffsetBuffer(), Long.BYTES);
            default -> offsets(in.getOffsetBuffer(), Integer.BYTES);
        };
    }

    long start(int row) {
        return starts.applyAsLong(row);
    }

    int length(int row) {
        return (int) Objects.checkIndex(lengths.applyAsLong(row), Integer.MAX_VALUE);
    }

    private static Spans fixed(long length) {
        return new Spans(row -> row * length, row -> length);
    }

    private static Spans views(ArrowBuf offsets, ArrowBuf sizes, int width) {
        return new Spans(
                row -> NumberDecoders.signed(offsets, width, row), row -> NumberDecoders.signed(sizes, width, row));
    }

    private static Spans offsets(ArrowBuf offsets, int width) {
        return new Spans(
                row -> NumberDecoders.signed(offsets, width, row),
                row -> NumberDecoders.signed(offsets, width, row + 1) - NumberDecoders.signed(offsets, width, row));
    }
}
