package io.staffa.format;

import io.staffa.format.internal.value.MapKeys;
import io.staffa.format.internal.value.StoredValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * ARRAY and MAP values. Row {@code i} is {@code lengths()[i]} rows of {@link #elements} from {@code starts()[i]}. The
 * elements of a MAP are a {@link StructVector} of its keys and values.
 */
public final class ListVector extends ColumnVector {
    private static final int[] NO_INTS = {};
    private final ColumnVector elements;
    private int[] starts = NO_INTS;
    private int[] lengths = NO_INTS;

    /** Creates an empty vector of an ARRAY or MAP type. */
    public ListVector(DataType type) {
        super(type);
        elements = ColumnVector.of(type.elementType());
    }

    /** Returns the vector that holds the elements of all rows. */
    public ColumnVector elements() {
        return elements;
    }

    /** Returns where each row starts in {@link #elements}. Growing the vector may replace the array. */
    public int[] starts() {
        return starts;
    }

    /** Returns each row's number of elements, which is 0 for NULL. Growing the vector may replace the array. */
    public int[] lengths() {
        return lengths;
    }

    /** Adds a row of the last {@code length} elements, which the caller has just added to {@link #elements}. */
    public void appendList(int length) {
        int row = grow(1);
        starts[row] = elements.size() - length;
        lengths[row] = length;
    }

    @Override
    public int grow(int rows) {
        int first = size;
        if (rows > starts.length - first) {
            starts = Arrays.copyOf(starts, grownCapacity(starts.length, (long) first + rows));
            lengths = Arrays.copyOf(lengths, starts.length);
        }
        size = first + rows;
        return first;
    }

    @Override
    public void truncate(int rows) {
        super.truncate(rows);
        if (rows == 0) {
            elements.clear();
        }
    }

    /** Compares element by element, with NULL last, and then by length. */
    @Override
    public int compare(int row, ColumnVector other, int otherRow) {
        ListVector that = (ListVector) other;
        int order = 0;
        for (int i = 0; order == 0 && i < Math.min(lengths[row], that.lengths[otherRow]); i++) {
            order = elements.compareNullsLast(starts[row] + i, that.elements, that.starts[otherRow] + i);
        }
        return order != 0 ? order : Integer.compare(lengths[row], that.lengths[otherRow]);
    }

    @Override
    public long sizeInBytes() {
        return 2L * Integer.BYTES * size + elements.sizeInBytes();
    }

    @Override
    public long sizeInBytes(int from, int count) {
        long bytes = 2L * Integer.BYTES * count;
        for (int row = from, next; row < from + count; row = next) {
            next = endOfRun(row, from + count);
            bytes += elements.sizeInBytes(starts[row], end(next - 1) - starts[row]);
        }
        return bytes;
    }

    @Override
    Object presentValue(int row) {
        if (type().kind() == TypeKind.MAP) {
            List<ColumnVector> entries = ((StructVector) elements).fields();
            Map<Object, @Nullable Object> map = new LinkedHashMap<>();
            for (int i = starts[row]; i < end(row); i++) {
                Object key = entries.get(0).value(i);
                if (key == null) {
                    throw StoredValues.damaged(type(), "with a NULL key");
                }
                map.put(key, entries.get(1).value(i));
            }
            // Keys that hold maps can differ only in the order of their entries, which a Java map ignores.
            if (map.size() < lengths[row]) {
                throw new StaffaException("A map has two keys that are equal as Java values, so one would be lost."
                        + " Read it as a vector, or export it to Parquet or Arrow");
            }
            return Collections.unmodifiableMap(map);
        }
        List<@Nullable Object> list = new ArrayList<>(lengths[row]);
        for (int i = starts[row]; i < end(row); i++) {
            list.add(elements.value(i));
        }
        return Collections.unmodifiableList(list);
    }

    @Override
    void appendPresent(Object value) {
        int start = elements.size();
        try {
            if (type().kind() == TypeKind.MAP && value instanceof Map<?, ?> map) {
                map.forEach((key, mapped) -> elements.append(Arrays.asList(key, mapped)));
                MapKeys.requireDistinct(this, start, map.size());
            } else if (type().kind() == TypeKind.ARRAY && value instanceof Collection<?> list) {
                list.forEach(elements::append);
            } else {
                throw StoredValues.wrongClass(type(), value);
            }
        } catch (StaffaException e) {
            elements.truncate(start);
            throw e;
        }
        appendList(elements.size() - start);
    }

    @Override
    void copyRange(ColumnVector source, int from, int count) {
        ListVector in = (ListVector) source;
        int shift = grow(count) - from;
        System.arraycopy(in.lengths, from, lengths, from + shift, count);
        for (int row = from; row < from + count; ) {
            int next = in.endOfRun(row, from + count);
            int moved = elements.size() - in.starts[row];
            elements.appendRange(in.elements, in.starts[row], in.end(next - 1) - in.starts[row]);
            for (; row < next; row++) {
                starts[row + shift] = in.starts[row] + moved;
            }
        }
    }

    @Override
    void copyRows(ColumnVector source, int[] rows, int from, int count) {
        int at = grow(count);
        for (int i = 0; i < count; i++) {
            copyRow(at + i, source, rows[from + i]);
        }
    }

    @Override
    void copyRow(int row, ColumnVector source, int sourceRow) {
        ListVector in = (ListVector) source;
        int start = elements.size();
        elements.appendRange(in.elements, in.starts[sourceRow], in.lengths[sourceRow]);
        starts[row] = start;
        lengths[row] = in.lengths[sourceRow];
    }

    @Override
    void blank(int row) {
        // Following the row before keeps a packed vector packed, so that it copies in one move.
        starts[row] = row == 0 ? 0 : end(row - 1);
        lengths[row] = 0;
    }

    private int end(int row) {
        return starts[row] + lengths[row];
    }

    /** Returns the first later row whose elements do not follow those of the row before. */
    private int endOfRun(int row, int limit) {
        int next = row + 1;
        while (next < limit && starts[next] == end(next - 1)) {
            next++;
        }
        return next;
    }
}
