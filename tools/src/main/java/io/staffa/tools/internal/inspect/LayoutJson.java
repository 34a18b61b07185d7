package io.staffa.tools.internal.inspect;

import io.staffa.format.Field;
import io.staffa.format.SortColumn;
import io.staffa.reader.FileLayout;
import io.staffa.reader.StaffaReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A file's layout as the maps and lists that {@code inspect --json} prints. */
public final class LayoutJson {
    private LayoutJson() {}

    public static Map<String, @Nullable Object> of(String path, StaffaReader reader) {
        FileLayout layout = reader.layout();
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("path", path);
        json.put("format_version", layout.formatVersion());
        json.put("rows", reader.rowCount());
        json.put("bytes", layout.bytes());
        json.put("metadata_bytes", layout.metadataBytes());
        json.put(
                "sort_key",
                reader.sortKey().stream().map(LayoutJson::sortColumn).toList());
        json.put("metadata", new TreeMap<>(reader.metadata()));
        json.put(
                "columns",
                IntStream.range(0, layout.columns().size())
                        .mapToObj(position -> column(layout, position))
                        .toList());
        json.put(
                "column_groups",
                ColumnGroup.allOf(layout).stream().map(LayoutJson::group).toList());
        json.put("indexes", layout.indexes().stream().map(LayoutJson::index).toList());
        json.put(
                "blocklets",
                layout.blocklets().stream().map(LayoutJson::blocklet).toList());
        return json;
    }

    static Map<String, Object> sortColumn(SortColumn column) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", column.name());
        json.put("descending", column.descending());
        return json;
    }

    static Map<String, @Nullable Object> field(Field field) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("name", field.name());
        json.put("type", field.type().toString());
        json.put("nullable", field.nullable());
        return json;
    }

    private static Map<String, @Nullable Object> column(FileLayout layout, int position) {
        FileLayout.Column column = layout.columns().get(position);
        Map<String, @Nullable Object> json = field(column.field());
        json.put("bytes", column.bytes());
        json.put("nulls", LayoutText.hasNoStatistics(column) ? null : column.nullCount());
        json.put("min", column.min());
        json.put("max", column.max());
        GeometryBox box = GeometryBox.of(layout, position);
        if (box != null) {
            json.put("box", List.of(box.west(), box.south(), box.east(), box.north()));
        }
        json.put("encodings", column.encodings());
        if (column.depth() > 0) {
            json.put("depth", column.depth());
        }
        return json;
    }

    private static Map<String, Object> group(ColumnGroup group) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("columns", group.columns());
        json.put("bytes", group.bytes());
        return json;
    }

    private static Map<String, Object> index(FileLayout.Index index) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("kind", index.spec().kind());
        json.put("columns", index.spec().columns());
        json.put("bytes", index.bytes());
        json.put("blocklets", index.blocklets());
        return json;
    }

    private static Map<String, Object> blocklet(FileLayout.Blocklet blocklet) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("first_row", blocklet.firstRow());
        json.put("rows", blocklet.rows());
        json.put("offset", blocklet.offset());
        json.put("bytes", blocklet.bytes());
        json.put("first_key", blocklet.firstKey());
        json.put("last_key", blocklet.lastKey());
        return json;
    }
}
