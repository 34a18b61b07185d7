package io.staffa.reader.internal.aggregate;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.value.FloatCodes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * A quantile of numbers that are sure to fit in memory: each group keeps them all, and the answer is selected without a
 * sort. Their memory is set aside beforehand, so {@link #sizeInBytes} leaves it out.
 */
final class ValueLists implements Accumulator {
    /** A value with its list's spare room, and its copy while lists are merged. */
    static final int BYTES_PER_VALUE = 3 * Long.BYTES;

    /** One vector must hold the state of all the lists. */
    static final long MOST_VALUES = 1 << 27;

    private static final int BYTES_PER_LIST = 56;
    private static final int FEWEST_WORTH_NARROWING = 64;
    private static final int MOST_BUCKET_BITS = 11;
    private static final long[] EMPTY = {};

    private final BoundAggregate aggregate;
    private long[][] lists = {};
    private int[] sizes = {};

    ValueLists(BoundAggregate aggregate) {
        this.aggregate = aggregate;
    }

    @Override
    public void growTo(int groups) {
        int old = lists.length;
        lists = Arrays.copyOf(lists, groups);
        sizes = Arrays.copyOf(sizes, groups);
        Arrays.fill(lists, old, groups, EMPTY);
    }

    @Override
    public boolean knows(int group, Summary unit) {
        return unit.isAllNull();
    }

    @Override
    public void addSummary(int group, Summary unit) {}

    @Override
    public boolean usesBounds() {
        return false;
    }

    @Override
    public void addAll(int group, ColumnVector values) {
        long[] longs = ((LongVector) values).values();
        long[] list = withRoom(group, values.size());
        int size = sizes[group];
        if (values.mayHaveNulls()) {
            for (int row = 0; row < values.size(); row++) {
                list[size] = longs[row];
                size += values.isNull(row) ? 0 : 1;
            }
        } else {
            System.arraycopy(longs, 0, list, size, values.size());
            size += values.size();
        }
        sizes[group] = size;
    }

    @Override
    public void addEach(int[] groups, ColumnVector values) {
        long[] longs = ((LongVector) values).values();
        for (int row = 0, count = values.size(); row < count; row++) {
            if (!values.isNull(row)) {
                withRoom(groups[row], 1)[sizes[groups[row]]++] = longs[row];
            }
        }
    }

    private long[] withRoom(int group, int more) {
        long[] list = lists[group];
        if (sizes[group] + more > list.length) {
            list = Arrays.copyOf(list, Math.max(sizes[group] + more, 2 * list.length + 2));
            lists[group] = list;
        }
        return list;
    }

    @Override
    public void writeState(int[] groups, int count, List<ColumnVector> out) {
        BytesVector packed = new BytesVector(DataType.BINARY);
        int at = packed.allocate(Long.BYTES
                * Arrays.stream(groups, 0, count).map(group -> sizes[group]).sum());
        packed.grow(count);
        for (int i = 0; i < count; i++) {
            packed.starts()[i] = at;
            packed.lengths()[i] = Long.BYTES * sizes[groups[i]];
            longsOf(packed, i).put(lists[groups[i]], 0, sizes[groups[i]]);
            at += packed.lengths()[i];
        }
        out.add(packed);
    }

    @Override
    public void merge(int[] groups, Iterator<ColumnVector> state) {
        BytesVector packed = (BytesVector) state.next();
        for (int row = 0; row < packed.size(); row++) {
            int more = packed.lengths()[row] / Long.BYTES;
            longsOf(packed, row).get(withRoom(groups[row], more), sizes[groups[row]], more);
            sizes[groups[row]] += more;
        }
    }

    private static LongBuffer longsOf(BytesVector packed, int row) {
        return ByteBuffer.wrap(packed.data(), packed.starts()[row], packed.lengths()[row])
                .order(ByteOrder.nativeOrder())
                .asLongBuffer();
    }

    @Override
    public void appendResults(int[] groups, int count, Tally rows, ColumnVector out) {
        TypeKind kind = out.type().kind();
        for (int i = 0; i < count; i++) {
            int size = sizes[groups[i]];
            if (size == 0) {
                out.appendNull();
            } else {
                long value = select(lists[groups[i]], size, (int) aggregate.quantilePosition(size));
                ((LongVector) out).appendLong(kind.isFloating() ? FloatCodes.canonical(kind, value) : value);
            }
        }
    }

    /** Returns the value of a rank. Each round counts the values into buckets, and moves the rank's to the front. */
    private static long select(long[] values, int size, int rank) {
        if (size < FEWEST_WORTH_NARROWING) {
            Arrays.sort(values, 0, size);
            return values[rank];
        }
        long min = values[0];
        long max = min;
        for (int i = 1; i < size; i++) {
            if (values[i] < min) {
                min = values[i];
            } else if (values[i] > max) {
                max = values[i];
            }
        }
        int bits = Math.min(MOST_BUCKET_BITS, Integer.SIZE - 2 - Integer.numberOfLeadingZeros(size));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - bits);
        int[] counts = new int[1 << bits];
        for (int i = 0; i < size; i++) {
            counts[(int) ((values[i] - min) >>> shift)]++;
        }
        int bucket = 0;
        int left = rank;
        while (left >= counts[bucket]) {
            left -= counts[bucket++];
        }
        if (shift == 0) {
            return min + bucket;
        }
        for (int i = 0, front = 0; i < size; i++) {
            long value = values[i];
            if ((value - min) >>> shift == bucket) {
                values[i] = values[front];
                values[front++] = value;
            }
        }
        return select(values, counts[bucket], left);
    }

    @Override
    public long sizeInBytes() {
        return (long) BYTES_PER_LIST * lists.length;
    }
}
