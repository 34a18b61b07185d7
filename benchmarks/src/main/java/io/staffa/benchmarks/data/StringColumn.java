package io.staffa.benchmarks.data;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A column of strings, as UTF-8 laid end to end in one array. */
public final class StringColumn {
    private final int[] offsets;
    private byte[] bytes = new byte[1024];
    private int size;

    StringColumn(int capacity) {
        offsets = new int[capacity + 1];
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start(int row) {
        return offsets[row];
    }

    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    public long totalLength() {
        return offsets[size];
    }

    void append(String value) {
        byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
        int start = offsets[size];
        int end = Math.addExact(start, utf8.length);
        if (end > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.addExact(end, end / 2));
        }
        System.arraycopy(utf8, 0, bytes, start, utf8.length);
        offsets[++size] = end;
    }
}
