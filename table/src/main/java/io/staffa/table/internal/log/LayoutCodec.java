package io.staffa.table.internal.log;

import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.DeclarationParser;
import io.staffa.table.TableOptions;
import io.staffa.table.internal.columns.Columns;
import io.staffa.table.internal.partition.PartitionerKind;
import io.staffa.table.internal.partition.Partitioning;
import io.staffa.writer.WriterOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Layouts as keys and values of text. */
public final class LayoutCodec {
    private LayoutCodec() {}

    /** Returns the layouts of a checkpoint, whose keys start with their numbers. */
    static List<Layout> readAll(Map<String, String> entries) {
        NavigableMap<String, String> text = new TreeMap<>(entries);
        List<Layout> layouts = new ArrayList<>();
        while (text.containsKey(layouts.size() + ".schema")) {
            layouts.add(readLayout(under(text, layouts.size() + ".")));
        }
        return layouts;
    }

    static Map<String, String> ofAll(List<Layout> layouts) {
        Map<String, String> text = new TreeMap<>();
        for (int id = 0; id < layouts.size(); id++) {
            String prefix = id + ".";
            writeLayout(layouts.get(id), (key, value) -> text.put(prefix + key, value.toString()));
        }
        return text;
    }

    public static Map<String, String> of(Layout layout) {
        Map<String, String> text = new TreeMap<>();
        writeLayout(layout, (key, value) -> text.put(key, value.toString()));
        return text;
    }

    public static Layout parse(Map<String, String> text) {
        return readLayout(new TreeMap<>(text));
    }

    private static void writeLayout(Layout layout, BiConsumer<String, Object> out) {
        out.accept("schema", layout.schema());
        out.accept(
                "ids",
                layout.columns().ids().values().stream().map(String::valueOf).collect(Collectors.joining(",")));
        out.accept("blocklet_rows", layout.blockletRows());
        out.accept("file_bytes", layout.fileBytes());
        if (!layout.sortKey().isEmpty()) {
            out.accept(
                    "sort_by",
                    layout.sortKey().stream().map(SortColumn::toString).collect(Collectors.joining(", ")));
        }
        if (layout.spatialOrder() != null) {
            out.accept("spatial_order", layout.spatialOrder());
        }
        if (layout.partitionBy() != null) {
            out.accept("partition_by", layout.partitionBy());
        }
        if (layout.isHashed()) {
            out.accept("buckets", layout.buckets());
        }
        for (int i = 0; i < layout.indexes().size(); i++) {
            out.accept("index." + i, layout.indexes().get(i));
        }
        for (int i = 0; i < layout.groups().size(); i++) {
            out.accept(
                    "group." + i,
                    layout.groups().get(i).stream()
                            .map(DeclarationParser::quote)
                            .collect(Collectors.joining(", ")));
        }
        layout.metadata().forEach((key, value) -> out.accept("metadata." + key, value));
    }

    private static Layout readLayout(NavigableMap<String, String> text) {
        WriterOptions file = WriterOptions.defaults().blockletRows(Integer.parseInt(required(text, "blocklet_rows")));
        file = text.containsKey("sort_by") ? file.sortBy(SortColumn.parseList(required(text, "sort_by"))) : file;
        file = text.containsKey("spatial_order") ? file.sortBy(required(text, "spatial_order")) : file;
        for (int i = 0; text.containsKey("index." + i); i++) {
            file = file.index(required(text, "index." + i));
        }
        for (int i = 0; text.containsKey("group." + i); i++) {
            file = file.columnGroup(required(text, "group." + i));
        }
        for (Map.Entry<String, String> entry : under(text, "metadata.").entrySet()) {
            file = file.metadata(entry.getKey(), entry.getValue());
        }
        TableOptions options =
                TableOptions.defaults().layout(file).fileBytes(Long.parseLong(required(text, "file_bytes")));
        if (text.containsKey("partition_by")) {
            options = options.partitionBy(required(text, "partition_by"));
            if (Partitioning.parse(required(text, "partition_by")).kind() == PartitionerKind.HASH) {
                options = options.files(Integer.parseInt(required(text, "buckets")));
            }
        }
        Schema schema = Schema.parse(required(text, "schema"));
        String ids = text.get("ids");
        return ids == null
                ? Layout.of(schema, options)
                : Layout.of(
                        Columns.of(
                                schema,
                                Arrays.stream(ids.split(",", -1))
                                        .map(Integer::valueOf)
                                        .toList()),
                        options);
    }

    /** Returns the entries whose keys start with a prefix, without it. */
    private static NavigableMap<String, String> under(NavigableMap<String, String> text, String prefix) {
        NavigableMap<String, String> part = new TreeMap<>();
        text.tailMap(prefix).entrySet().stream()
                .takeWhile(entry -> entry.getKey().startsWith(prefix))
                .forEach(entry -> part.put(entry.getKey().substring(prefix.length()), entry.getValue()));
        return part;
    }

    static String required(Map<String, String> text, String key) {
        String value = text.get(key);
        if (value == null) {
            throw new StaffaException("it lacks the key " + key);
        }
        return value;
    }
}
