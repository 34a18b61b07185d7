package io.staffa.convert.internal.importing;

import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.importing.source.Gap;
import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.importing.source.RowSource;
import io.staffa.convert.internal.storage.Location;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Schemas;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.internal.change.SchemaGrowth;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Point;

/**
 * A table that rows are added to.
 *
 * @param key an upsert's key, or null for an append
 */
record ExistingTable(
        Location target,
        TableEditor editor,
        Schema columns,
        @Nullable List<String> key) implements Destination {
    private static final int POINTS_SAMPLED = 100;

    @Override
    public StaffaWriter start(Schema rows, UnaryOperator<WriterOptions> withMetadata, LongConsumer rowsWritten) {
        requireShapes(rows);
        return key == null ? editor.append(rows) : editor.upsert(rows, keyColumns(key, rows));
    }

    /** An upsert keeps what all its rows lack, so what only some lack could mean either that or NULL. */
    @Override
    public void checkGaps(RowSource source, DeclaredColumns declared) {
        if (key != null) {
            source.gaps()
                    .filter(gap -> columns.find(gap.path()) >= 0
                            && !declared.gives(gap.path().get(0)))
                    .findFirst()
                    .ifPresent(gap -> refuse(gap, source.schema()));
        }
    }

    private void refuse(Gap gap, Schema rows) {
        List<String> column = gap.path().subList(0, 1);
        DataType type = SchemaGrowth.ofUpsert(columns, rows, target.name())
                .field(columns.find(column))
                .type();
        throw new StaffaException(gap.place() + " lacks \"" + String.join(".", gap.path())
                + "\", and an upsert cannot tell whether to keep the old value or make it NULL."
                + " Upsert rows with different columns separately, write null, or give "
                + Messages.schemaOption(column.get(0), type) + " to make its absence mean NULL");
    }

    @Override
    public String report(String rows) {
        return (key == null ? "Appended " + rows + " to " : "Upserted " + rows + " into ") + target.name();
    }

    @Override
    public List<String> notes(Schema rows) {
        List<String> added = Schemas.lackedBy(columns, rows);
        List<String> lacked = Schemas.lackedBy(rows, columns);
        List<String> notes = new ArrayList<>();
        if (!added.isEmpty()) {
            notes.add("Columns that the input adds to the table: " + String.join(", ", added));
        }
        if (!lacked.isEmpty()) {
            notes.add("Columns that the input lacks, which "
                    + (key == null ? "are NULL in its rows: " : "keep their old values, or are NULL for a new key: ")
                    + String.join(", ", lacked));
        }
        return notes;
    }

    /** A table does not know that {@code Importer.point} made a column, and spatial queries would miss or misplace the rows. */
    private void requireShapes(Schema rows) {
        for (Field field : columns.fields()) {
            if (field.type().kind() == TypeKind.GEOMETRY
                    && rows.find(List.of(field.name())) < 0
                    && (key == null || rows.fields().stream().anyMatch(column -> isCoordinateOf(field, column)))) {
                throw new StaffaException("The new rows lack the table's GEOMETRY column \"" + field.name()
                        + "\". Make it with Importer.point " + field.name()
                        + "=LON,LAT, or give them an empty column of that name to leave it NULL");
            }
        }
    }

    /** Returns whether a column repeats the x or the y of most of the table's first points, so that changing it moves them. */
    private boolean isCoordinateOf(Field shape, Field column) {
        if (columns.find(List.of(column.name())) < 0
                || !columns.field(column.name()).type().kind().isNumeric()) {
            return false;
        }
        try (Table table = target.openTable()) {
            List<Row> sample = table.scan()
                    .filter(Filter.and(
                            Filter.not(Filter.isNull(shape.name())), Filter.not(Filter.isNull(column.name()))))
                    .select(List.of(column.name(), shape.name()))
                    .limit(POINTS_SAMPLED)
                    .rows();
            long repeats = sample.stream()
                    .filter(row -> row.value(0) instanceof Number number
                            && row.value(1) instanceof Point point
                            && !point.isEmpty()
                            && (number.floatValue() == (float) point.getX()
                                    || number.floatValue() == (float) point.getY()))
                    .count();
            return 2 * repeats >= Math.max(1, sample.size());
        }
    }

    private static List<String> keyColumns(List<String> key, Schema input) {
        try {
            return key.stream().map(name -> input.field(name).name()).toList();
        } catch (StaffaException e) {
            throw new StaffaException("Importer.upsert names columns of the input: " + e.getMessage(), e);
        }
    }
}
