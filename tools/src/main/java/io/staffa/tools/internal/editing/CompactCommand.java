package io.staffa.tools.internal.editing;

import io.staffa.convert.internal.storage.Location;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.tools.internal.Retention;
import io.staffa.tools.internal.output.Figures;
import picocli.CommandLine.Command;

/** {@code staffa compact}. */
@Command(
        name = "compact",
        description =
                "Merge a table's small and overlapping files, and write again those with deleted rows, dropped columns or an older layout.")
public final class CompactCommand extends EditCommand {
    @Override
    String edit(Location location, TableEditor editor) {
        int replaced = editor.compact();
        if (replaced == 0) {
            return path + " is already compact";
        }
        try (Table table = location.openTable()) {
            return "Rewrote " + Figures.count(replaced, "file") + " of " + path + ", which now has "
                    + Figures.count(table.fileCount(), "file")
                    + ". The old files stay for the table's retention, which is "
                    + Retention.text(
                            table.snapshot().orElseThrow().options().retention().orElseThrow());
        }
    }
}
