package io.staffa.convert.internal.importing.orc;

import io.staffa.convert.internal.importing.columnar.DayCount;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.StaffaException;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** Copies rows from the ORC library's vectors to Staffa's. */
final class OrcVectors {
    private static final int MILLIS_PER_SECOND = 1000;
    private static final int NANOS_PER_MILLI = 1_000_000;

    private final DayCount calendar;

    OrcVectors(DayCount calendar) {
        this.calendar = calendar;
    }

    static int slot(org.apache.hadoop.hive.ql.exec.vector.ColumnVector in, int row) {
        return in.isRepeating ? 0 : row;
    }

    static boolean isNull(org.apache.hadoop.hive.ql.exec.vector.ColumnVector in, int row) {
        return !in.noNulls && in.isNull[slot(in, row)];
    }

    void append(org.apache.hadoop.hive.ql.exec.vector.ColumnVector in, int from, int count, ColumnVector out) {
        for (int row = from; row < from + count; row++) {
            int slot = slot(in, row);
            if (isNull(in, row)) {
                out.appendNull();
            } else if (in instanceof LongColumnVector longs) {
                appendInteger(longs.vector[slot], out);
            } else if (in instanceof BytesColumnVector bytes) {
                // An empty value may have no array.
                byte[] data = bytes.length[slot] == 0 ? new byte[0] : bytes.vector[slot];
                ((BytesVector) out).appendBytes(data, data.length == 0 ? 0 : bytes.start[slot], bytes.length[slot]);
            } else if (in instanceof DoubleColumnVector floats) {
                // The library takes 0.0 and -0.0 for one repeated value, but fills every slot.
                appendFloating(floats.vector[row], (LongVector) out);
            } else if (in instanceof DecimalColumnVector decimals) {
                appendDecimal(decimals.vector[slot], out);
            } else if (in instanceof TimestampColumnVector times) {
                appendTimestamp(times.time[slot], times.nanos[slot], out);
            } else if (in instanceof MultiValuedColumnVector lists) {
                appendList(lists, slot, (ListVector) out);
            } else {
                List<ColumnVector> fields = ((StructVector) out).fields();
                for (int i = 0; i < fields.size(); i++) {
                    append(((StructColumnVector) in).fields[i], row, 1, fields.get(i));
                }
                out.grow(1);
            }
        }
    }

    private void appendList(MultiValuedColumnVector in, int slot, ListVector out) {
        int start = Math.toIntExact(in.offsets[slot]);
        int length = Math.toIntExact(in.lengths[slot]);
        Objects.checkFromIndexSize(start, length, in.childCount);
        if (in instanceof MapColumnVector map) {
            StructVector entries = (StructVector) out.elements();
            append(map.keys, start, length, entries.fields().get(0));
            append(map.values, start, length, entries.fields().get(1));
            entries.grow(length);
        } else {
            append(((ListColumnVector) in).child, start, length, out.elements());
        }
        out.appendList(length);
    }

    /** Spark keeps its durations and clock times in integers too. */
    private void appendInteger(long value, ColumnVector out) {
        switch (out.type().kind()) {
            case DATE -> ((LongVector) out).appendLong(calendar.days(value));
            case DECIMAL -> out.append(BigDecimal.valueOf(value, out.type().scale()));
            default -> ((LongVector) out).appendLong(value);
        }
    }

    private static void appendFloating(double value, LongVector out) {
        if (out.type().kind() == TypeKind.FLOAT) {
            out.appendFloat((float) value);
        } else {
            out.appendDouble(value);
        }
    }

    private static void appendDecimal(HiveDecimalWritable value, ColumnVector out) {
        DataType type = out.type();
        if (out instanceof LongVector narrow
                && value.scale() <= type.scale()
                && value.rawPrecision() - value.scale() <= type.precision() - type.scale()) {
            narrow.appendLong(value.serialize64(type.scale()));
        } else {
            out.append(value.getHiveDecimal().bigDecimalValue());
        }
    }

    private void appendTimestamp(long millis, int nanos, ColumnVector out) {
        // Before 1970, pyarrow stores negative nanoseconds.
        long seconds = Math.floorDiv(millis - nanos / NANOS_PER_MILLI, MILLIS_PER_SECOND);
        Instant stored = Instant.ofEpochSecond(seconds, nanos);
        Instant time = Instant.ofEpochSecond(calendar.seconds(stored.getEpochSecond()), stored.getNano());
        try {
            out.append(out.type().kind() == TypeKind.TIMESTAMP ? LocalDateTime.ofInstant(time, ZoneOffset.UTC) : time);
        } catch (StaffaException e) {
            throw out.type().precision() == 9
                    ? new StaffaException(e.getMessage() + ", which the nanoseconds of other rows need", e)
                    : e;
        }
    }
}
