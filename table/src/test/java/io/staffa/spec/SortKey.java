package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** "The key index": the key's columns, and the bytes that a row's key has. */
record SortKey(List<Part> parts) {
    private static final int MOST_BYTES = 128;

    record Part(Type type, List<Object> values, boolean descending) {}

    /** Reads the key's columns from the start of the footer's section. */
    static SortKey read(Cursor in, List<Column> columns, List<List<Object>> values) {
        List<Part> parts = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            int position = in.count();
            parts.add(new Part(columns.get(position).type(), values.get(position), in.u8() == 1));
        }
        return new SortKey(parts);
    }

    byte[] of(int row) {
        byte[] key = uncut(row);
        return Arrays.copyOf(key, Math.min(key.length, MOST_BYTES));
    }

    void checkOrder(int rows) {
        for (int row = 1; row < rows; row++) {
            require(Arrays.compareUnsigned(uncut(row - 1), uncut(row)) <= 0, "rows are in key order");
        }
    }

    /** Requires that a key list holds the keys of these rows. */
    void checkList(Cursor in, int[] rows) {
        require(in.count() == rows.length, "a key list has a key for each boundary");
        long[] ends = in.fields(rows.length, 32);
        for (int key = 0; key < rows.length; key++) {
            require(
                    Arrays.equals(in.take(ends[key] - (key == 0 ? 0 : ends[key - 1])), of(rows[key])),
                    "a key is its row's");
        }
        in.requireEnd();
    }

    private byte[] uncut(int row) {
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        for (Part part : parts) {
            Object value = Stored.canonical(part.type, part.values.get(row));
            key.write(value == null ? 1 : 0);
            if (value != null) {
                for (byte next : ascending(value)) {
                    key.write(part.descending ? ~next : next);
                }
            }
        }
        return key.toByteArray();
    }

    private static byte[] ascending(Object value) {
        if (value instanceof Long number) {
            return ByteBuffer.allocate(8).putLong(number ^ Long.MIN_VALUE).array();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (byte next : (byte[]) value) {
            bytes.write(next);
            if (next == 0) {
                bytes.write(0xFF);
            }
        }
        bytes.writeBytes(new byte[2]);
        return bytes.toByteArray();
    }
}
