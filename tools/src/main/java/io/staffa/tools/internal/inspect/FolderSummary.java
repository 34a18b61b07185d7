package io.staffa.tools.internal.inspect;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.reader.StaffaReader;
import io.staffa.table.Snapshot;
import io.staffa.table.internal.query.CatalogTable;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.output.Figures;
import io.staffa.tools.internal.output.TablePrinter;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} shows of a folder, or of a table, which has a snapshot. */
public record FolderSummary(
        String path, Schema schema, long rows, long bytes, List<Member> members, Optional<Snapshot> snapshot) {
    /** One of its files, and the rows in it that are not deleted. */
    public record Member(StoredFile file, long rows) {}

    public static FolderSummary of(Location folder) {
        try (CatalogTable table = folder.openTable()) {
            List<Member> members = new ArrayList<>();
            for (StoredFile file : table.storedFiles()) {
                try (StaffaReader reader = folder.openFile(file)) {
                    members.add(new Member(file, reader.rowCount() - Deletions.count(file)));
                }
            }
            return new FolderSummary(
                    folder.name(),
                    table.schema(),
                    table.rowCount(),
                    table.ioStats().bytesTotal(),
                    members,
                    table.snapshot());
        }
    }

    public void print(PrintWriter out) {
        out.println(TerminalText.escape(path) + ": " + Figures.count(rows, "row") + " in "
                + Figures.count(members.size(), "file") + ", " + Figures.size(bytes));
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
        json.put("files", members.stream().map(FolderSummary::json).toList());
        return json;
    }

    private Optional<TableFacts> facts() {
        return snapshot.map(state -> new TableFacts(
                state,
                members.stream().map(Member::file).mapToLong(Deletions::count).sum()));
    }

    private static Map<String, Object> json(Member member) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("path", member.file().location());
        json.put("rows", member.rows());
        json.put("bytes", member.file().length());
        if (member.file().deletedRows() == null) {
            json.put("partition", member.file().partition());
        } else {
            json.put("deleted_rows", Deletions.count(member.file()));
        }
        return json;
    }

    private void printFiles(PrintWriter out) {
        List<String> partitionColumns = schema.fields().stream()
                .map(Field::name)
                .filter(name -> members.stream()
                        .anyMatch(member -> member.file().partition().containsKey(name)))
                .toList();
        List<String> headings = new ArrayList<>(List.of("file", "rows", "bytes"));
        headings.addAll(snapshot.isPresent() ? List.of("deleted rows") : partitionColumns);
        TablePrinter table = new TablePrinter(headings, out);
        for (Member member : members) {
            StoredFile file = member.file();
            List<@Nullable Object> cells = new ArrayList<>(List.of(file.location(), member.rows(), file.length()));
            partitionColumns.forEach(name -> cells.add(file.partition().get(name)));
            if (snapshot.isPresent()) {
                cells.add(Deletions.count(file));
            }
            table.row(cells.toArray());
        }
        table.finish();
    }
}
