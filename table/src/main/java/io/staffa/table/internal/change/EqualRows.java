package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.table.internal.log.Layout;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Picks, for each row that it is given, one row of other files that is equal bit for bit. Equal rows can stand for each other,
 * so this follows rows through a sort that kept no record of where each went.
 */
final class EqualRows {
    private static final int MOST_FILTERED_COLUMNS = 8;
    private static final int MOST_BYTES = 32 << 20;

    private final Layout layout;
    private final BiConsumer<Filter, RowSearch.Picker> search;
    private final Batch pending;

    /** The search offers the picker every column of the rows that meet the filter, and has not been given before. */
    EqualRows(Layout layout, BiConsumer<Filter, RowSearch.Picker> search) {
        this.layout = layout;
        this.search = search;
        this.pending = new Batch(layout.schema());
    }

    void add(Batch rows) {
        pending.appendRange(rows, 0, rows.rowCount());
        if (pending.rowCount() > SortedKeys.MOST_LISTED_VALUES / 2 || pending.sizeInBytes() > MOST_BYTES) {
            flush();
        }
    }

    void flush() {
        if (pending.rowCount() == 0) {
            return;
        }
        Map<ByteBuffer, Integer> wanted = new HashMap<>();
        IntStream.range(0, pending.rowCount()).forEach(row -> wanted.merge(bytesOf(pending, row), 1, Integer::sum));
        search.accept(
                near(),
                rows -> IntStream.range(0, rows.rowCount())
                        .filter(row -> take(wanted, bytesOf(rows, row)))
                        .toArray());
        if (!wanted.isEmpty()) {
            throw new StaffaException(
                    "A file that was written again lacks a row of the old ones, so the table was left as it is");
        }
        pending.clear();
    }

    private Filter near() {
        Schema schema = layout.schema();
        return new Filter.And(Stream.concat(
                        layout.sortKey().stream().map(SortColumn::name),
                        IntStream.range(0, schema.positionCount())
                                .mapToObj(schema::field)
                                .filter(field -> field.type().isLongBacked()
                                        || field.type().kind() == TypeKind.STRING)
                                .map(Field::name))
                .distinct()
                .limit(MOST_FILTERED_COLUMNS)
                .map(name -> SortedKeys.covering(name, pending.column(name)))
                .toList());
    }

    private static boolean take(Map<ByteBuffer, Integer> wanted, ByteBuffer row) {
        boolean found = wanted.containsKey(row);
        wanted.computeIfPresent(row, (same, count) -> count == 1 ? null : count - 1);
        return found;
    }

    private static ByteBuffer bytesOf(Batch rows, int row) {
        ByteWriter out = new ByteWriter();
        Schemas.vectorsOf(rows).forEach(column -> write(column, row, out));
        return ByteBuffer.wrap(out.toByteArray());
    }

    private static void write(ColumnVector values, int row, ByteWriter out) {
        out.writeByte(values.isNull(row) ? 0 : 1);
        if (values.isNull(row)) {
            return;
        }
        if (values instanceof LongVector longs) {
            out.writeLong(longs.longAt(row));
        } else if (values instanceof BytesVector text) {
            out.writeVarint(text.lengths()[row]);
            out.writeBytes(text.data(), text.starts()[row], text.lengths()[row]);
        } else if (values instanceof ListVector lists) {
            out.writeVarint(lists.lengths()[row]);
            IntStream.range(0, lists.lengths()[row])
                    .forEach(element -> write(lists.elements(), lists.starts()[row] + element, out));
        } else {
            ((StructVector) values).fields().forEach(field -> write(field, row, out));
        }
    }
}
