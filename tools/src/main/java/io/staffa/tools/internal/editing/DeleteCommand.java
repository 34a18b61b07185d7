package io.staffa.tools.internal.editing;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.Filter;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.tools.internal.output.Figures;
import io.staffa.tools.internal.sql.SqlArgument;
import io.staffa.tools.internal.sql.SqlOptions;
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

    @Override
    String edit(Location location, TableEditor editor) {
        Filter filter;
        try (Table table = location.openTable()) {
            filter = SqlOptions.filter(SqlArgument.read(where), table.schema());
        }
        return "Deleted " + Figures.count(editor.delete(filter), "row") + " from " + path;
    }
}
