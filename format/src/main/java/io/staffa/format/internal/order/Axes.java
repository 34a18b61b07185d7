package io.staffa.format.internal.order;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.GeometryVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.sort.RadixSort;
import java.util.Arrays;
import java.util.List;

/**
 * The columns that place a row in space: one geometry, by the centre of its box, or several numbers. A coordinate's
 * key is a long that compares as the coordinate does.
 */
public record Axes(int[] columns, boolean geometry) {
    /** The key of negative infinity. */
    public static final long FIRST = Long.MIN_VALUE;
    /** The key of NULL, an empty shape, NaN and positive infinity. */
    public static final long LAST = Long.MAX_VALUE;

    private static final int MOST = 16;

    /** Checks the columns of an order or a partitioner, which messages call the subject. */
    public static Axes of(Schema schema, List<String> names, String subject) {
        int[] columns = names.stream().mapToInt(schema::positionOf).toArray();
        if (columns.length == 1 && schema.field(columns[0]).type().kind() == TypeKind.GEOMETRY) {
            return new Axes(columns, true);
        }
        String rule = subject + " needs one GEOMETRY column, or 2 to " + MOST + " columns of numbers, dates or times";
        for (int column : columns) {
            DataType type = schema.field(column).type();
            boolean number =
                    type.kind() == TypeKind.DECIMAL || (type.isLongBacked() && type.kind() != TypeKind.BOOLEAN);
            if (!number || columns.length < 2) {
                throw new StaffaException(
                        rule + ", but \"" + schema.field(column).name() + "\" is " + type);
            }
        }
        if (columns.length > MOST) {
            throw new StaffaException(rule);
        }
        if (Arrays.stream(columns).distinct().count() < columns.length) {
            throw new StaffaException(subject + " names a column twice");
        }
        return new Axes(columns, false);
    }

    public int count() {
        return geometry ? 2 : columns.length;
    }

    public List<String> names(Schema schema) {
        return Arrays.stream(columns)
                .mapToObj(column -> schema.field(column).name())
                .toList();
    }

    /** Returns these axes for batches that hold only their columns. */
    public Axes selected() {
        return new Axes(RadixSort.identity(columns.length), geometry);
    }

    /** Returns the keys by axis, then by row. */
    public long[][] keys(Batch rows) {
        long[][] keys = new long[count()][];
        Arrays.setAll(keys, axis -> keys(rows, axis));
        return keys;
    }

    public long[] keys(Batch rows, int axis) {
        long[] keys = new long[rows.rowCount()];
        for (int row = 0; row < keys.length; row++) {
            keys[row] = key(rows, axis, row);
        }
        return keys;
    }

    public long key(Batch rows, int axis, int row) {
        ColumnVector values = rows.column(columns[geometry ? 0 : axis]);
        if (values instanceof GeometryVector shapes) {
            if (shapes.isNull(row) || !shapes.hasShape(row)) {
                return LAST;
            }
            return keyOf(
                    axis == 0 ? shapes.x(row) / 2 + shapes.xMax(row) / 2 : shapes.y(row) / 2 + shapes.yMax(row) / 2);
        }
        return values.isNull(row) ? LAST : keyOf(number(values, row));
    }

    /** Returns a value that is not NULL as a coordinate. */
    public static double number(ColumnVector values, int row) {
        if (values instanceof LongVector longs) {
            return longs.type().kind().isFloating() ? longs.doubleAt(row) : (double) longs.longAt(row);
        }
        return values.value(row) instanceof Number wide ? wide.doubleValue() : Double.NaN;
    }

    public static long keyOf(double coordinate) {
        if (!Double.isFinite(coordinate)) {
            return coordinate < 0 ? FIRST : LAST;
        }
        // Adding zero makes the two zeros one.
        long bits = Double.doubleToRawLongBits(coordinate + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    /** Returns the coordinate of a key that is neither {@link #FIRST} nor {@link #LAST}. */
    public static double coordinateOf(long key) {
        return Double.longBitsToDouble(key ^ ((key >> 63) >>> 1));
    }
}
