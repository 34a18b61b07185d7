package io.staffa.convert.internal.importing;

import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.importing.source.Gap;
import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.importing.source.RowSource;
import io.staffa.convert.internal.importing.source.UntypedColumns;
import io.staffa.convert.internal.storage.Location;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Schemas;
import io.staffa.table.Snapshot;
import io.staffa.table.Table;
import io.staffa.table.TableLocation;
import io.staffa.table.internal.columns.Columns;
import io.staffa.table.internal.query.CatalogTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Point;

/**
 * A table as an import found it, and what it asks of rows that are added to it.
 *
 * @param hasLoad whether it has the import's load id
 */
public record ExistingTable(
        Location target, Snapshot snapshot, Schema columns, UntypedColumns untyped, boolean hasLoad) {
    private static final int POINTS_SAMPLED = 100;

    /** Returns null where there is no table, or only the log that a failed first write leaves. */
    public static @Nullable ExistingTable at(Location target, @Nullable String loadId) {
        if (new TableLocation(target.storage(), target.name()).newestVersion() == 0) {
            return null;
        }
        try (CatalogTable table = target.openTable()) {
            return new ExistingTable(
                    target,
                    table.snapshot().orElseThrow(),
                    table.schema(),
                    new UntypedColumns(table.untypedColumns()),
                    loadId != null && table.versionOfLoad(loadId).isPresent());
        }
    }

    /** Returns what has no type in some rows once their untyped parts have taken the table's, which may hold more such. */
    UntypedColumns untypedIn(UntypedColumns rows) {
        return rows.and(untyped.where(path ->
                IntStream.range(1, path.size()).anyMatch(steps -> rows.paths().contains(path.subList(0, steps)))));
    }

    /** Returns the table's columns together with those of some rows. */
    Schema grownBy(Schema rows, UntypedColumns untypedInRows) {
        return Columns.ofNewRows(columns, untyped.paths())
                .grownBy(
                        Columns.ofNewRows(untypedInRows.typedAs(rows, columns), untypedInRows.paths()),
                        true,
                        target.name())
                .schema();
    }

    /** An upsert keeps what all its rows lack, so what only some lack could mean either that or NULL. */
    void refuseGaps(RowSource source, DeclaredColumns declared) {
        source.gaps()
                .filter(gap ->
                        hasValuesAt(gap.path()) && !declared.gives(gap.path().get(0)))
                .findFirst()
                .ifPresent(gap -> refuse(gap, source));
    }

    private boolean hasValuesAt(List<String> path) {
        return columns.find(path) >= 0
                && !untyped.paths()
                        .contains(path.stream()
                                .map(name -> name.toLowerCase(Locale.ROOT))
                                .toList());
    }

    private void refuse(Gap gap, RowSource source) {
        List<String> column = gap.path().subList(0, 1);
        DataType type = grownBy(source.schema(), source.untyped())
                .field(columns.find(column))
                .type();
        throw new StaffaException(gap.place() + " lacks \"" + String.join(".", gap.path())
                + "\", and an upsert cannot tell whether to keep the old value or make it NULL."
                + " Upsert rows with different columns separately, write null, or give "
                + Messages.schemaOption(column.get(0), type) + " to make its absence mean NULL");
    }

    /** Says how the rows' columns differed from the table's. */
    List<String> notes(Schema rows, UntypedColumns untypedInRows, boolean upsert) {
        ColumnChanges changes = ColumnChanges.between(columns, grownBy(rows, untypedInRows));
        List<String> added = changes.added();
        List<String> lacked = Schemas.lackedBy(rows, columns);
        List<String> notes = new ArrayList<>();
        if (!added.isEmpty()) {
            notes.add("Columns that the input adds to the table: " + String.join(", ", added));
        }
        if (!changes.retyped().isEmpty()) {
            notes.add("Columns that the input gives a new type: " + String.join(", ", changes.retyped()));
        }
        if (!lacked.isEmpty()) {
            notes.add("Columns that the input lacks, which "
                    + (upsert ? "keep their old values, or are NULL for a new key: " : "are NULL in its rows: ")
                    + String.join(", ", lacked));
        }
        return notes;
    }

    /** A table does not know that {@code Importer.point} made a column, and spatial queries would miss or misplace the rows. */
    void requireShapes(Schema rows, boolean upsert) {
        for (Field field : columns.fields()) {
            if (field.type().kind() == TypeKind.GEOMETRY
                    && rows.find(List.of(field.name())) < 0
                    && (!upsert || rows.fields().stream().anyMatch(column -> isCoordinateOf(field, column)))) {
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
}
