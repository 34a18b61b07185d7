package io.staffa.tools.internal.editing;

import static java.util.Objects.requireNonNull;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.Filter;
import io.staffa.reader.Aggregate;
import io.staffa.table.Table;
import io.staffa.table.TableChange;
import io.staffa.table.TableEditor;
import io.staffa.table.Version;
import io.staffa.tools.internal.Retention;
import io.staffa.tools.internal.output.Figures;
import io.staffa.tools.internal.sql.SqlArgument;
import io.staffa.tools.internal.sql.SqlOptions;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code staffa delete}. */
@Command(name = "delete", description = "Delete the rows of a table that match a filter.")
public final class DeleteCommand extends EditCommand {
    @Option(
            names = "--where",
            required = true,
            paramLabel = "FILTER",
            description = "The rows, as in \"b > 3\", or - to read that from stdin.")
    String where = "";

    @Option(names = "--dry-run", description = "Count the rows, and change nothing.")
    boolean dryRun;

    @Option(
            names = "--erase",
            description =
                    "Also remove the rows' values from every file. This gives up all earlier versions, so it cannot be undone.")
    boolean erase;

    @Override
    String edit(Location location, TableEditor editor) {
        refuseIf(dryRun && erase, "Give only one of --dry-run and --erase");
        Filter filter;
        Duration retention;
        try (Table table = location.openTable()) {
            filter = SqlOptions.filter(SqlArgument.read(where), table.schema());
            if (dryRun) {
                long rows = table.scan()
                        .filter(filter)
                        .threads(threads.count())
                        .aggregate(Aggregate.count())
                        .rows()
                        .get(0)
                        .longAt(0);
                return "Would delete " + rows + " of " + Figures.count(table.rowCount(), "row") + " from " + path
                        + ". Nothing was changed";
            }
            retention = table.snapshot().orElseThrow().options().retention().orElseThrow();
        }
        if (erase) {
            return report(editor.erase(filter));
        }
        try (TableChange change = editor.begin()) {
            change.delete(filter);
            return change.commit().map(version -> report(version, retention)).orElse("Deleted 0 rows from " + path);
        }
    }

    private String report(Version version, Duration retention) {
        String deleted = "Deleted " + Figures.count(requireNonNull(version.rowsDeleted()), "row") + " from " + path
                + ". The bytes stay until a compaction";
        String time = Retention.text(retention);
        return retention.isZero()
                ? deleted + ". This cannot be undone, as the table's retention is 0s"
                : deleted + ", and for " + time + " after that, unless you delete with --erase. To undo this within "
                        + time + ", run: staffa restore " + path + " --version " + (version.number() - 1);
    }

    private String report(TableEditor.Erased erased) {
        List<Long> lost = erased.versionsGivenUp();
        if (erased.rows() == 0 && lost.isEmpty()) {
            return "No version of " + path + " has such a row, so nothing was erased";
        }
        return "Erased "
                + (erased.rows() == 0 ? "any such rows that were already deleted" : Figures.count(erased.rows(), "row"))
                + " from " + path + ", and gave up "
                + switch (lost.size()) {
                    case 0 -> "no version";
                    case 1 -> "version " + lost.get(0);
                    default -> "versions " + lost.get(0) + " to " + lost.get(lost.size() - 1);
                };
    }
}
