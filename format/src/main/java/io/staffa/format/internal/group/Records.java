package io.staffa.format.internal.group;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.encoding.packed.BitPacking;
import io.staffa.format.internal.stats.Extremes;
import java.util.ArrayList;
import java.util.List;

/** A group's columns of one blocklet as records, and each column's place in them. */
public record Records(BytesVector records, List<GroupSlot> slots) {
    private static final BitField ZERO = new BitField(0, 0, 0);

    /** Lays out the columns' stored values, each byte string as it is to appear in a record. */
    public static Records of(int leader, List<ColumnVector> columns) {
        int rows = columns.get(0).size();
        // Each column's number for the row: its long, or where its byte string ends, counted from the first one.
        List<LongVector> numbers = new ArrayList<>();
        LongVector ends = new LongVector(DataType.BIGINT);
        ends.grow(rows);
        for (ColumnVector column : columns) {
            ends = column instanceof BytesVector text ? plusLengths(ends, text) : ends;
            numbers.add(column instanceof LongVector longs ? longs : ends);
        }
        List<BitField> fields = new ArrayList<>();
        int bits = 0;
        for (int i = 0; i < columns.size(); i++) {
            LongVector values = numbers.get(i);
            Extremes range = Extremes.of(values, 0, rows);
            long min = range.isAllNull() ? 0 : values.longAt(range.minRow());
            int width = range.isAllNull() ? 0 : BitPacking.widthOf(values.longAt(range.maxRow()) - min);
            int nullWidth = Extremes.of(columns.get(i), 0, rows).nullCount() > 0 ? 1 : 0;
            fields.add(new BitField(bits, nullWidth, 0));
            fields.add(new BitField(bits + nullWidth, width, min));
            bits += nullWidth + width;
        }
        int fixedBytes = BitPacking.size(bits, 1);
        List<GroupSlot> slots = new ArrayList<>();
        BitField start = new BitField(0, 0, fixedBytes);
        for (int i = 0; i < columns.size(); i++) {
            BitField value = fields.get(2 * i + 1);
            if (columns.get(i) instanceof BytesVector) {
                BitField end = new BitField(value.bit(), value.width(), value.base() + fixedBytes);
                slots.add(new GroupSlot(leader, fields.get(2 * i), end, start));
                start = end;
            } else {
                slots.add(new GroupSlot(leader, fields.get(2 * i), value, ZERO));
            }
        }
        BytesVector records = blankRecords(fixedBytes, ends);
        for (int i = 0; i < columns.size(); i++) {
            fill(records, columns.get(i), slots.get(i));
        }
        return new Records(records, slots);
    }

    private static LongVector plusLengths(LongVector starts, BytesVector text) {
        LongVector ends = new LongVector(DataType.BIGINT);
        for (int row = 0; row < text.size(); row++) {
            ends.appendLong(starts.longAt(row) + text.lengths()[row]);
        }
        return ends;
    }

    private static BytesVector blankRecords(int fixedBytes, LongVector textBytes) {
        BytesVector records = new BytesVector(DataType.BINARY);
        records.grow(textBytes.size());
        int end = 0;
        for (int row = 0; row < records.size(); row++) {
            records.starts()[row] = end;
            records.lengths()[row] = fixedBytes + (int) textBytes.longAt(row);
            end += records.lengths()[row];
        }
        records.allocate(end + Bytes.PADDING);
        return records;
    }

    private static void fill(BytesVector records, ColumnVector column, GroupSlot slot) {
        byte[] data = records.data();
        for (int row = 0; row < records.size(); row++) {
            int record = records.starts()[row];
            if (column instanceof BytesVector text) {
                int from = (int) slot.start.get(data, record);
                System.arraycopy(text.data(), text.starts()[row], data, record + from, text.lengths()[row]);
                slot.value.put(data, record, (long) from + text.lengths()[row]);
            } else if (!column.isNull(row)) {
                slot.value.put(data, record, ((LongVector) column).longAt(row));
            }
            if (column.isNull(row)) {
                slot.isNull.put(data, record, 1);
            }
        }
    }
}
