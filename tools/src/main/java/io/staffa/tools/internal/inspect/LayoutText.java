package io.staffa.tools.internal.inspect;

import static java.util.stream.Collectors.joining;

import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.printing.ValueText;
import io.staffa.format.Field;
import io.staffa.format.SortColumn;
import io.staffa.format.TypeKind;
import io.staffa.reader.FileLayout;
import io.staffa.reader.StaffaReader;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.output.Figures;
import io.staffa.tools.internal.output.TablePrinter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A file's layout as the tables that {@code inspect} prints. */
public record LayoutText(StaffaReader reader, FileLayout layout, PrintWriter out) {
    private static final int SHOWN_CHARACTERS = 24;

    public void print(String path) {
        out.println(TerminalText.escape(path) + ": " + Figures.count(reader.rowCount(), "row") + " in "
                + Figures.count(layout.blocklets().size(), "blocklet") + ", " + Figures.size(layout.bytes()) + " ("
                + Figures.size(layout.metadataBytes()) + " of metadata), format version " + layout.formatVersion());
        String sortKey = reader.sortKey().stream().map(SortColumn::toString).collect(joining(", "));
        out.println(sortKey.isEmpty() ? "No sort key" : "Sorted by " + TerminalText.escape(sortKey));
        printColumns();
        if (!layout.columnGroups().isEmpty()) {
            printColumnGroups();
        }
        if (!layout.indexes().isEmpty()) {
            printIndexes();
        }
        if (!layout.blocklets().isEmpty()) {
            printBlocklets();
        }
        if (!reader.metadata().isEmpty()) {
            TablePrinter table = table("metadata", "value");
            new TreeMap<>(reader.metadata()).forEach((key, value) -> table.row(key, value));
            table.finish();
        }
    }

    private void printColumns() {
        TablePrinter table = table("column", "type", "bytes", "nulls", "min", "max", "indexes", "encodings (zones)");
        for (int position = 0; position < layout.columns().size(); position++) {
            FileLayout.Column column = layout.columns().get(position);
            GeometryBox box = GeometryBox.of(layout, position);
            table.row(
                    column.field().name(),
                    shortType(column.field()),
                    column.bytes(),
                    hasNoStatistics(column) ? "" : column.nullCount(),
                    box == null ? bound(column, column.min()) : corner(box.west(), box.south()),
                    box == null ? bound(column, column.max()) : corner(box.east(), box.north()),
                    column.inList() ? "" : indexKinds(column.field().name()),
                    encodings(column.encodings()));
        }
        table.finish();
    }

    private void printColumnGroups() {
        TablePrinter table = table("column group", "bytes");
        ColumnGroup.allOf(layout).forEach(group -> table.row(String.join(", ", group.columns()), group.bytes()));
        table.finish();
    }

    private void printIndexes() {
        TablePrinter table = table("index", "bytes", "blocklets");
        layout.indexes().forEach(index -> table.row(index.spec().toString(), index.bytes(), index.blocklets()));
        table.finish();
    }

    private void printBlocklets() {
        TablePrinter table = table("blocklet", "first row", "rows", "bytes", "first key", "last key");
        int number = 0;
        for (FileLayout.Blocklet blocklet : layout.blocklets()) {
            table.row(
                    number++,
                    blocklet.firstRow(),
                    blocklet.rows(),
                    blocklet.bytes(),
                    key(blocklet.firstKey()),
                    key(blocklet.lastKey()));
        }
        table.finish();
    }

    private TablePrinter table(String... headings) {
        out.println();
        return new TablePrinter(List.of(headings), out);
    }

    private String indexKinds(String column) {
        return layout.indexes().stream()
                .map(FileLayout.Index::spec)
                .filter(index -> index.columns().stream().anyMatch(column::equalsIgnoreCase))
                .map(index -> index.kind())
                .collect(joining(", "));
    }

    static String type(Field field) {
        return field.type() + (field.nullable() ? "" : " NOT NULL");
    }

    /** Returns a type without the parts of a nested one, which have lines of their own. */
    public static String shortType(Field field) {
        if (field.type().kind() == TypeKind.GEOMETRY) {
            // A coordinate system may be a whole document.
            return Messages.shorten(type(field), 2 * SHOWN_CHARACTERS);
        }
        return field.type().kind().isNested()
                ? field.type().kind() + (field.nullable() ? "" : " NOT NULL")
                : type(field);
    }

    /** A list in a column group keeps its elements there, and nothing counts their NULLs. */
    static boolean hasNoStatistics(FileLayout.Column column) {
        return column.inList() && column.encodings().isEmpty();
    }

    /** Shows NULL only where that says that every row is. */
    private static String bound(FileLayout.Column column, @Nullable Object value) {
        return value == null && (column.inList() || column.field().type().kind().isNested()) ? "" : shorten(value);
    }

    private static String corner(double x, double y) {
        return "(" + ValueText.of(x) + ", " + ValueText.of(y) + ")";
    }

    private static String encodings(Map<String, Long> zones) {
        return zones.entrySet().stream()
                .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
                .collect(joining(", "));
    }

    private static String key(List<@Nullable Object> values) {
        return values.stream().map(LayoutText::shorten).collect(joining(", "));
    }

    /** Returns a value's text, cut short if it is long. It is not yet escaped. */
    public static String shorten(@Nullable Object value) {
        String text = value == null ? "NULL" : ValueText.of(value);
        return value instanceof String || value instanceof byte[] ? Messages.shorten(text, SHOWN_CHARACTERS) : text;
    }
}
