package io.staffa.tools.internal.inspect;

import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.table.Snapshot;
import io.staffa.table.internal.query.CatalogTable;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.output.Figures;
import io.staffa.tools.internal.output.TablePrinter;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} shows of a folder, or of a table, which has a snapshot. */
public record FolderSummary(
        String path, Schema schema, long rows, long bytes, List<StoredSplit> files, Optional<Snapshot> snapshot) {

    public static FolderSummary of(String path, CatalogTable table) {
        List<StoredSplit> files = Arrays.stream(table.candidates(Filter.all()))
                .mapToObj(table.catalog().splits()::split)
                .toList();
        return new FolderSummary(
                path, table.schema(), table.rowCount(), table.ioStats().bytesTotal(), files, table.snapshot());
    }

    public void print(PrintWriter out) {
        out.println(TerminalText.escape(path) + ": " + Figures.count(rows, "row") + " in "
                + Figures.count(files.size(), "file") + ", " + Figures.size(bytes));
        facts().ifPresent(facts -> facts.print(out));
        out.println();
        TablePrinter columns = new TablePrinter(List.of("column", "type"), out);
        schema.fields().forEach(field -> columns.row(field.name(), LayoutText.type(field)));
        columns.finish();
        out.println();
        printFiles(out);
    }

    public Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("path", path);
        json.put("rows", rows);
        json.put("bytes", bytes);
        facts().ifPresent(facts -> json.put("table", facts.json()));
        json.put("columns", schema.fields().stream().map(LayoutJson::field).toList());
        json.put("files", files.stream().map(FolderSummary::json).toList());
        return json;
    }

    private Optional<TableFacts> facts() {
        return snapshot.map(state -> new TableFacts(
                state, files.stream().mapToLong(file -> file.deleted().count()).sum()));
    }

    private static Map<String, Object> json(StoredSplit file) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("path", file.location());
        json.put("rows", rowsOf(file));
        json.put("bytes", file.fileLength());
        if (!file.isMember()) {
            json.put("partition", file.partition());
        } else {
            json.put("deleted_rows", file.deleted().count());
        }
        return json;
    }

    private void printFiles(PrintWriter out) {
        List<String> partitionColumns = schema.fields().stream()
                .map(Field::name)
                .filter(name -> files.stream().anyMatch(file -> file.partition().containsKey(name)))
                .toList();
        List<String> headings = new ArrayList<>(List.of("file", "rows", "bytes"));
        headings.addAll(snapshot.isPresent() ? List.of("deleted rows") : partitionColumns);
        TablePrinter table = new TablePrinter(headings, out);
        for (StoredSplit file : files) {
            List<@Nullable Object> cells = new ArrayList<>(List.of(file.location(), rowsOf(file), file.fileLength()));
            partitionColumns.forEach(name -> cells.add(file.partition().get(name)));
            if (snapshot.isPresent()) {
                cells.add(file.deleted().count());
            }
            table.row(cells.toArray());
        }
        table.finish();
    }

    private static long rowsOf(StoredSplit file) {
        return file.fileTotals().rows() - file.deleted().count();
    }
}
