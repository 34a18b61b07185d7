package io.staffa.benchmarks.contender.vortex;

import io.staffa.benchmarks.data.Column;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Takes values straight from the buffers of Arrow vectors without nulls. */
final class ArrowValues {
    private ArrowValues() {}

    /** Takes a value of 4, 8 or 16 bytes. A decimal's unscaled value fits in the low half of its 16. */
    static long number(ArrowBuf values, int width, int row) {
        return width == Integer.BYTES ? values.getInt((long) row * width) : values.getLong((long) row * width);
    }

    static byte firstByte(VarCharVector strings, int row) {
        return strings.getDataBuffer().getByte(strings.getStartOffset(row));
    }

    /** Returns the sum of the numbers, or of the strings' lengths. */
    static long total(Column column, FieldVector vector, int count) {
        if (column.isString()) {
            VarCharVector strings = (VarCharVector) vector;
            return (long) strings.getStartOffset(count) - strings.getStartOffset(0);
        }
        ArrowBuf values = vector.getDataBuffer();
        int width = ((BaseFixedWidthVector) vector).getTypeWidth();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += number(values, width, i);
        }
        return sum;
    }

    static long checksum(VectorSchemaRoot wholeRows) {
        long sum = 0;
        for (Column column : Column.ALL) {
            FieldVector vector = wholeRows.getVector(column.position());
            for (int row = 0; row < wholeRows.getRowCount(); row++) {
                if (column.isString()) {
                    byte[] bytes = ((VarCharVector) vector).get(row);
                    sum += column.checksum(bytes, 0, bytes.length);
                } else {
                    sum += column.checksum(
                            number(vector.getDataBuffer(), ((BaseFixedWidthVector) vector).getTypeWidth(), row));
                }
            }
        }
        return sum;
    }
}
