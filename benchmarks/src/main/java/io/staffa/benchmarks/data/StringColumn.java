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

    public String text(int row) {
        return new String(bytes, start(row), length(row), StandardCharsets.UTF_8);
    }

    StringColumn reordered(int[] rows) {
        StringColumn copy = new StringColumn(rows.length);
        for (int row : rows) {
            copy.append(bytes, start(row), length(row));
        }
        return copy;
    }

    void append(String value) {
        byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
        append(utf8, 0, utf8.length);
    }

    private void append(byte[] utf8, int from, int length) {
        int start = offsets[size];
        int end = Math.addExact(start, length);
        if (end > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.addExact(end, end / 2));
        }
        System.arraycopy(utf8, from, bytes, start, length);
        offsets[++size] = end;
    }
}
