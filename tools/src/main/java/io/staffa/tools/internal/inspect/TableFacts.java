package io.staffa.tools.internal.inspect;

import io.staffa.format.IndexSpec;
import io.staffa.format.SortColumn;
import io.staffa.table.Snapshot;
import io.staffa.table.TableOptions;
import io.staffa.tools.internal.Retention;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.output.Figures;
import io.staffa.writer.WriterOptions;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} shows of a table beyond what a folder has. */
record TableFacts(Snapshot snapshot, long deletedRows) {
    void print(PrintWriter out) {
        TableOptions options = snapshot.options();
        WriterOptions layout = options.layout();
        out.println("Table version " + snapshot.version() + ", committed " + snapshot.committed() + ", with "
                + Figures.count(deletedRows, "deleted row") + " still in its files");
        out.println("Retention: " + Retention.text(options.retention().orElseThrow()));
        line("Sorted by", layout.sortKey(), out);
        line("Sorted by", layout.spatialOrder().stream().toList(), out);
        line("Partitioned by", partitioner().stream().toList(), out);
        line("Indexes", layout.indexes(), out);
        line("Column groups", layout.columnGroups(), out);
        out.println("Files aim at " + Figures.size(options.fileBytes()) + ", in blocklets of "
                + Figures.count(layout.blockletRows(), "row")
                + (options.files() == 0 ? "" : ", over " + Figures.count(options.files(), "bucket")));
    }

    Map<String, @Nullable Object> json() {
        TableOptions options = snapshot.options();
        WriterOptions layout = options.layout();
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("version", snapshot.version());
        json.put("committed", snapshot.committed());
        json.put("retention_ms", options.retention().orElseThrow().toMillis());
        json.put("deleted_rows", deletedRows);
        json.put(
                "sort_key",
                layout.sortKey().stream().map(LayoutJson::sortColumn).toList());
        json.put("spatial_order", layout.spatialOrder().orElse(null));
        json.put("partition_by", partitioner().orElse(null));
        json.put("buckets", options.files() == 0 ? null : options.files());
        json.put("indexes", layout.indexes().stream().map(IndexSpec::toString).toList());
        json.put("column_groups", layout.columnGroups());
        json.put("blocklet_rows", layout.blockletRows());
        json.put("file_bytes", options.fileBytes());
        return json;
    }

    private Optional<String> partitioner() {
        List<SortColumn> key = snapshot.options().layout().sortKey();
        return snapshot.options()
                .partitioner()
                .or(() -> snapshot.options().layout().spatialOrder().map(TableFacts::kdOnColumnsOf))
                .or(() -> key.isEmpty() ? Optional.empty() : Optional.of("range(" + text(key) + ")"));
    }

    private static String kdOnColumnsOf(String order) {
        return "kd" + order.substring(order.indexOf('('));
    }

    private static void line(String label, List<?> items, PrintWriter out) {
        if (!items.isEmpty()) {
            out.println(label + ": " + TerminalText.escape(text(items)));
        }
    }

    private static String text(List<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }
}
