package io.staffa.table.internal.log;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.file.StoredColumns;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.reader.internal.source.DeletedRows;
import io.staffa.reader.internal.source.Totals;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of a checkpoint, which has a row for each file. */
final class CheckpointColumns {
    static final int NAME = 0;
    static final int BYTES = 1;
    static final int FINGERPRINT = 2;
    static final int ROWS = 3;
    static final int BLOCKLETS = 4;
    static final int ZONES = 5;
    static final int LAYOUT = 6;
    static final int BUCKET = 7;
    static final int FIRST_KEY = 8;
    static final int LAST_KEY = 9;
    static final int BLOOM_FILE = 10;
    static final int BLOOM_CUTS = 11;
    static final int DELETED = 12;
    static final int DELETED_COUNT = 13;
    static final int BOUNDS = 14;

    /** All but the bounds. */
    static final Schema FIXED = Schema.parse("""
            name STRING NOT NULL, bytes BIGINT NOT NULL, fingerprint BIGINT NOT NULL, rows INT NOT NULL,
            blocklets INT NOT NULL, zones INT NOT NULL, layout INT NOT NULL, bucket INT NOT NULL,
            first_key BINARY NOT NULL, last_key BINARY NOT NULL, bloom_file STRING, bloom_cuts ARRAY<BIGINT>,
            deleted BINARY NOT NULL, deleted_count INT NOT NULL""");

    private CheckpointColumns() {}

    /** Returns the columns for a table of a schema. The bounds of a column that a file lacks are NULL. */
    static Schema of(Schema table) {
        List<Field> bounds = IntStream.range(0, table.positionCount())
                .mapToObj(table::field)
                .map(field -> Field.of(field.name(), boundsType(field.type())))
                .toList();
        List<Field> fields = new ArrayList<>(FIXED.fields());
        fields.add(Field.required("bounds", DataType.struct(Schema.of(bounds))));
        return Schema.of(fields);
    }

    /** Returns the struct of one column's bounds. */
    static DataType boundsType(DataType column) {
        // A shortened bound need not be valid UTF-8.
        DataType bound = column.kind() == TypeKind.STRING ? DataType.BINARY : StoredColumns.storedType(column);
        return DataType.struct(
                Schema.of(Field.of("min", bound), Field.of("max", bound), Field.of("nulls", DataType.BIGINT)));
    }

    /** Appends an entry to every column but the bounds. */
    static void append(FileEntry entry, Batch out) {
        Totals totals = entry.totals();
        List<@Nullable Object> values = Arrays.asList(
                entry.name(),
                totals.bytes(),
                entry.fingerprint(),
                totals.rows(),
                totals.blocklets(),
                totals.zones(),
                entry.layout(),
                entry.bucket(),
                entry.keys().low(),
                entry.keys().high(),
                entry.bloomFile(),
                entry.bloomFile() == null ? null : entry.bloomCuts(),
                entry.deleted().toBytes(),
                entry.deleted().count());
        IntStream.range(0, BOUNDS).forEach(column -> out.column(column).append(values.get(column)));
    }

    /** Reads a row of the {@link #FIXED} columns. */
    static FileEntry entryOf(Batch rows, int index, String location) {
        Row row = rows.row(index);
        for (int column = 0; column < BOUNDS; column++) {
            LogFiles.check(
                    FIXED.field(column).nullable() || !row.isNull(column), location, "a NOT NULL column has NULLs");
        }
        DeletedRows deleted = DeletedRows.of(ByteBuffer.wrap(bytes(row, DELETED)), location);
        LogFiles.check(deleted.count() == row.longAt(DELETED_COUNT), location, "it miscounts a file's deleted rows");
        return new FileEntry(
                String.valueOf(row.value(NAME)),
                row.longAt(FINGERPRINT),
                new Totals(1, row.longAt(ROWS), row.longAt(BYTES), row.longAt(BLOCKLETS), row.longAt(ZONES)),
                (int) row.longAt(LAYOUT),
                (int) row.longAt(BUCKET),
                new KeyRange(bytes(row, FIRST_KEY), bytes(row, LAST_KEY)),
                (String) row.value(BLOOM_FILE),
                cutsOf(rows.column(BLOOM_CUTS), index),
                deleted,
                List.of());
    }

    private static byte[] bytes(Row row, int column) {
        return (byte[]) requireNonNull(row.value(column));
    }

    static List<Long> cutsOf(ColumnVector column, int row) {
        ListVector lists = (ListVector) column;
        Long[] cuts = new Long[lists.isNull(row) ? 0 : lists.lengths()[row]];
        Arrays.setAll(cuts, i -> ((LongVector) lists.elements()).longAt(lists.starts()[row] + i));
        return Arrays.asList(cuts);
    }
}
