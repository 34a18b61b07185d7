package io.staffa.format.internal.index;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.bytes.Hashing;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.value.FloatCodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/** What indexes are built from: for each row its key, the second column's value if there is one, and its number. */
public final class Entries {
    public static final RowOrder BY_KEY = new RowOrder(new int[] {0}, new boolean[] {false});

    private Entries() {}

    public static Schema schema(IndexKind kind, List<DataType> types) {
        List<DataType> columns = new ArrayList<>(types);
        columns.set(0, kind.keysOf(ColumnVector.of(types.get(0))).type());
        columns.add(DataType.BIGINT);
        return Schemas.unnamed(columns);
    }

    /** Returns the entries of some rows, in row order. They may share vectors with the columns. */
    public static Batch of(IndexKind kind, List<ColumnVector> columns, long firstRow) {
        LongVector rows = new LongVector(DataType.BIGINT);
        rows.grow(columns.get(0).size());
        Arrays.setAll(rows.values(), row -> firstRow + row);
        List<ColumnVector> vectors = new ArrayList<>(columns);
        vectors.set(0, kind.keysOf(columns.get(0)));
        vectors.add(rows);
        return new Batch(
                Schemas.unnamed(vectors.stream().map(ColumnVector::type).toList()), vectors);
    }

    /** Builds an index on rows that are all in memory. */
    public static Extent build(IndexKind kind, List<ColumnVector> columns, IndexOutput out) {
        Batch entries = of(kind, columns, 0);
        Batch keyed = kind.withSortKeys(entries);
        Batch sorted = new Batch(keyed.schema());
        sorted.appendRows(keyed, kind.order().sort(keyed), 0, entries.rowCount());
        IndexBuilder builder = kind.builder(entries.schema(), out);
        builder.add(sorted);
        return builder.finish();
    }

    public static LongVector rows(Batch entries) {
        return entries.longs(entries.schema().size() - 1);
    }

    /** Returns the values with one float standing for all that are equal to SQL. */
    static ColumnVector canonical(ColumnVector values) {
        TypeKind kind = values.type().kind();
        return kind.isFloating()
                ? map(values, values.type(), row -> FloatCodes.canonical(kind, ((LongVector) values).longAt(row)))
                : values;
    }

    /** Returns the values' hashes, shifted right by some bits. */
    public static LongVector hashes(ColumnVector values, int shift) {
        return map(values, DataType.BIGINT, row -> Hashing.of(values, row) >> shift);
    }

    /** Returns a hash of some entries that does not depend on their order, so that partial ones add up. */
    public static long fingerprint(Batch entries) {
        long sum = 0;
        for (int row = 0; row < entries.rowCount(); row++) {
            long hash = 0;
            for (int column = 0; column < entries.schema().size(); column++) {
                ColumnVector values = entries.column(column);
                hash = Hashing.ofLong(hash + (values.isNull(row) ? 1 : Hashing.of(values, row)));
            }
            sum += hash;
        }
        return sum;
    }

    private static LongVector map(ColumnVector values, DataType type, IntToLongFunction function) {
        LongVector mapped = new LongVector(type);
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                mapped.appendNull();
            } else {
                mapped.appendLong(function.applyAsLong(row));
            }
        }
        return mapped;
    }
}
