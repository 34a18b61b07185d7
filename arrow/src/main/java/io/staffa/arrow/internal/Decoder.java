package io.staffa.arrow.internal;

import java.util.function.IntConsumer;

/** Copies rows from one Arrow vector to the end of one Staffa vector. */
public interface Decoder {
    void append(int from, int count);

    /** Returns a decoder that takes one row at a time. */
    static Decoder eachRow(IntConsumer appendRow) {
        return (from, count) -> {
            for (int row = from; row < from + count; row++) {
                appendRow.accept(row);
            }
        };
    }
}
