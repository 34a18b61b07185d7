package io.staffa.table.internal.log;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.file.StoredColumns;
import io.staffa.format.internal.value.Widening;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The columns of a manifest, which has a row for each file. */
final class ManifestColumns {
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

    private ManifestColumns() {}

    /** Returns the columns for a table of a schema. The bounds of a column that a file lacks are NULL. */
    static Schema of(Schema table) {
        List<Field> bounds = IntStream.range(0, table.positionCount())
                .mapToObj(table::field)
                .map(field -> Field.of(
                        field.name(),
                        DataType.struct(Schema.of(
                                Field.of("min", boundType(field.type())),
                                Field.of("max", boundType(field.type())),
                                Field.of("nulls", DataType.BIGINT)))))
                .toList();
        List<Field> fields = new ArrayList<>(FIXED.fields());
        fields.add(Field.required("bounds", DataType.struct(Schema.of(bounds))));
        return Schema.of(fields);
    }

    /** A shortened bound need not be valid UTF-8. */
    static DataType boundType(DataType column) {
        return column.kind() == TypeKind.STRING ? DataType.BINARY : StoredColumns.storedType(column);
    }

    /** Returns the same rows as those of a table whose schema has since grown. */
    static Batch widen(Batch rows, Schema columns) {
        return new Batch(
                columns,
                IntStream.range(0, columns.size())
                        .mapToObj(column -> Widening.widen(
                                rows.column(column), columns.field(column).type()))
                        .toList());
    }
}
