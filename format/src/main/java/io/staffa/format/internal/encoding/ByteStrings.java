package io.staffa.format.internal.encoding;

import io.staffa.format.BytesVector;

/** Byte strings to encode: {@code count} entries of the two arrays, starting at {@code from}. */
public record ByteStrings(byte[] data, int[] starts, int[] lengths, int from, int count) {
    public static ByteStrings of(BytesVector vector, int from, int count) {
        return new ByteStrings(vector.data(), vector.starts(), vector.lengths(), from, count);
    }

    public int start(int index) {
        return starts[from + index];
    }

    public int length(int index) {
        return lengths[from + index];
    }
}
