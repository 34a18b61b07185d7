package io.staffa.format.internal.stats;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.stream.SegmentWriter;
import io.staffa.format.internal.stream.Segments;
import io.staffa.format.internal.value.Widening;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column's bounds and null counts over a list of units: zones, blocklets or the file. Layout: four inline
 * vectors, which are the lower bounds, upper bounds, null counts and flags. Bounds are NULL where every row is.
 */
public final class Statistics {
    /** The bytes of text that the bounds of a blocklet, and so of a file, keep at least. */
    public static final int BLOCKLET_BOUND_BYTES = 64;

    /** How many neighbouring units a search tries to rule out at once. */
    public static final int GROUP = 8;

    static final int MIN_SHORTENED = 1;
    static final int MAX_SHORTENED = 2;

    private final ColumnVector mins;
    private final ColumnVector maxes;
    private final LongVector nullCounts;
    private final LongVector flags;
    private volatile @Nullable Statistics grouped;

    /** Creates statistics of no units, to be added to. */
    public Statistics(DataType type) {
        this(
                ColumnVector.of(type),
                ColumnVector.of(type),
                new LongVector(DataType.BIGINT),
                new LongVector(DataType.BIGINT));
    }

    private Statistics(ColumnVector mins, ColumnVector maxes, LongVector nullCounts, LongVector flags) {
        this.mins = mins;
        this.maxes = maxes;
        this.nullCounts = nullCounts;
        this.flags = flags;
    }

    public static Statistics read(ByteReader in, DataType type, int units, LongDecoder decoder) {
        return new Statistics(
                Segments.readInline(in, type, units, decoder),
                Segments.readInline(in, type, units, decoder),
                Segments.readInlineLongs(in, units, decoder),
                Segments.readInlineLongs(in, units, decoder));
    }

    /**
     * Returns the statistics of whole files, from a manifest, which has no flags. No bound that is shorter than
     * {@link #BLOCKLET_BOUND_BYTES} has been shortened, unless it is an upper bound of bytes that are not UTF-8.
     */
    public static Statistics withoutFlags(ColumnVector mins, ColumnVector maxes, LongVector nullCounts, DataType type) {
        LongVector flags = new LongVector(DataType.BIGINT);
        for (int unit = 0; unit < mins.size(); unit++) {
            boolean minIsShort = !(mins instanceof BytesVector text) || text.lengths()[unit] < BLOCKLET_BOUND_BYTES;
            boolean maxIsShort = !(maxes instanceof BytesVector text)
                    || (text.lengths()[unit] < BLOCKLET_BOUND_BYTES && type.kind() != TypeKind.BINARY);
            flags.appendLong((minIsShort ? 0 : MIN_SHORTENED) | (maxIsShort ? 0 : MAX_SHORTENED));
        }
        return new Statistics(mins, maxes, nullCounts, flags);
    }

    /** Returns the statistics of units that each hold one value throughout. Where it is NULL, their count is left at 1. */
    public static Statistics ofConstants(ColumnVector values) {
        LongVector nullCounts = new LongVector(DataType.BIGINT);
        LongVector flags = new LongVector(DataType.BIGINT);
        for (int unit = 0; unit < values.size(); unit++) {
            nullCounts.appendLong(values.isNull(unit) ? 1 : 0);
            flags.appendLong(0);
        }
        return new Statistics(values, values, nullCounts, flags);
    }

    /** Returns those of each {@link #GROUP} units, once all have been added. */
    Statistics grouped() {
        Statistics known = grouped;
        if (known == null) {
            known = coarsened(GROUP);
            grouped = known;
        }
        return known;
    }

    /** Returns these for the same values in a wider type. */
    public Statistics widened(DataType type) {
        return new Statistics(Widening.widen(mins, type), Widening.widen(maxes, type), nullCounts, flags);
    }

    /** Returns whether every row of a unit holds the same value, or NULL, which is then its lower bound. */
    public boolean isConstant(int unit) {
        return isAllNull(unit)
                || (nullCount(unit) == 0
                        && flags.longAt(unit) == 0
                        && Extremes.compareStored(mins, unit, maxes, unit) == 0);
    }

    /** Returns the statistics of each run of so many units. */
    public Statistics coarsened(int units) {
        Statistics coarse = new Statistics(mins.type());
        for (int from = 0; from < size(); from += units) {
            coarse.addUnion(this, from, Math.min(units, size() - from));
        }
        return coarse;
    }

    public void writeTo(ByteWriter out) {
        for (ColumnVector vector : List.of(mins, maxes, nullCounts, flags)) {
            SegmentWriter.writeInline(vector, out);
        }
    }

    /** Adds a unit. Byte strings are shortened to {@code keep} bytes, or a few past what the two bounds share. */
    public void add(Extremes unit, int keep) {
        nullCounts.appendLong(unit.nullCount());
        if (unit.isAllNull()) {
            mins.appendNull();
            maxes.appendNull();
            flags.appendLong(0);
        } else if (unit.values() instanceof BytesVector text) {
            flags.appendLong(ShortBounds.append(
                    text, unit.minRow(), unit.maxRow(), keep, (BytesVector) mins, (BytesVector) maxes));
        } else {
            mins.appendRange(unit.values(), unit.minRow(), 1);
            maxes.appendRange(unit.values(), unit.maxRow(), 1);
            flags.appendLong(0);
        }
    }

    /** Adds one unit that covers all the units of {@code parts}. */
    public void addUnion(Statistics parts) {
        addUnion(parts, 0, parts.size());
    }

    private void addUnion(Statistics parts, int from, int count) {
        nullCounts.appendLong(
                Arrays.stream(parts.nullCounts.values(), from, from + count).sum());
        Extremes lower = Extremes.of(parts.mins, from, count);
        if (lower.isAllNull()) {
            mins.appendNull();
            maxes.appendNull();
            flags.appendLong(0);
            return;
        }
        int greatest = Extremes.of(parts.maxes, from, count).maxRow();
        mins.appendRange(parts.mins, lower.minRow(), 1);
        maxes.appendRange(parts.maxes, greatest, 1);
        flags.appendLong(
                (parts.flags.longAt(lower.minRow()) & MIN_SHORTENED) | (parts.flags.longAt(greatest) & MAX_SHORTENED));
    }

    /** Fails unless a unit's statistics are right for these rows. */
    public void check(int unit, Extremes actual) {
        boolean right = nullCount(unit) == actual.nullCount() && isAllNull(unit) == actual.isAllNull();
        if (right && !actual.isAllNull()) {
            int lower = Extremes.compareStored(mins, unit, actual.values(), actual.minRow());
            int upper = Extremes.compareStored(maxes, unit, actual.values(), actual.maxRow());
            right = (isMinExact(unit) ? lower == 0 : lower <= 0) && (isMaxExact(unit) ? upper == 0 : upper >= 0);
        }
        MalformedException.check(right, "the statistics disagree with the rows");
    }

    /** Fails unless a unit's statistics are the union of {@code parts}. */
    public void checkUnion(int unit, Statistics parts) {
        Statistics union = new Statistics(mins.type());
        union.addUnion(parts);
        MalformedException.check(
                nullCount(unit) == union.nullCount(0)
                        && isAllNull(unit) == union.isAllNull(0)
                        && flags.longAt(unit) == union.flags.longAt(0)
                        && Extremes.compareStored(mins, unit, union.mins, 0) == 0
                        && Extremes.compareStored(maxes, unit, union.maxes, 0) == 0,
                "the statistics disagree with those of their parts");
    }

    public int size() {
        return mins.size();
    }

    public ColumnVector mins() {
        return mins;
    }

    public ColumnVector maxes() {
        return maxes;
    }

    public long nullCount(int unit) {
        return nullCounts.longAt(unit);
    }

    public boolean isAllNull(int unit) {
        return mins.isNull(unit);
    }

    /** Returns whether the lower bound is a value of the unit, and so may be shown as one. */
    public boolean isMinExact(int unit) {
        return (flags.longAt(unit) & MIN_SHORTENED) == 0;
    }

    public boolean isMaxExact(int unit) {
        return (flags.longAt(unit) & MAX_SHORTENED) == 0;
    }

    public long sizeInBytes() {
        return mins.sizeInBytes() + maxes.sizeInBytes() + 2 * flags.sizeInBytes();
    }
}
