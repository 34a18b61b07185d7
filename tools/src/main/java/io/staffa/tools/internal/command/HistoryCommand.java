package io.staffa.tools.internal.command;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.table.Table;
import io.staffa.table.Version;
import io.staffa.tools.internal.output.HeldResult;
import io.staffa.tools.internal.storage.Locations;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code staffa history}. */
@Command(name = "history", description = "List the versions that a table keeps, oldest first, with times in UTC.")
public final class HistoryCommand implements Callable<Integer> {
    private static final String COLUMNS =
            "version BIGINT, time TIMESTAMPTZ(9), operation STRING, rows_added BIGINT, rows_deleted BIGINT, rows BIGINT";

    @Parameters(paramLabel = "PATH", description = "A table, as a path or a URI.")
    String path = "";

    @Mixin
    RowOutput output = new RowOutput();

    @Override
    public Integer call() throws IOException {
        output.check();
        Batch rows = new Batch(Schema.parse(COLUMNS));
        try (Table table = Locations.of(path).openTable()) {
            for (Version version : table.history()) {
                rows.appendRow(
                        version.number(),
                        version.committed(),
                        version.operation(),
                        version.rowsAdded(),
                        version.rowsDeleted(),
                        version.rows());
            }
        }
        output.write(new HeldResult(rows));
        return ExitCode.OK;
    }
}
