package io.staffa.tools.internal.command;

import io.staffa.format.StaffaException;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.table.Table;
import io.staffa.tools.internal.ThreadsOption;
import io.staffa.tools.internal.sql.CellCounts;
import io.staffa.tools.internal.sql.SqlArgument;
import io.staffa.tools.internal.sql.SqlQuery;
import io.staffa.tools.internal.storage.Locations;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code staffa query}. */
@Command(name = "query", description = "Run a SELECT on a file, table or folder.")
public final class QueryCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(
            paramLabel = "SQL",
            description = "Such as \"SELECT count(*) FROM 'a.staffa' WHERE b > 3\", or - to read it from stdin.")
    String sql = "";

    @Mixin
    FormatOption output = new FormatOption();

    @Mixin
    VersionOptions version = new VersionOptions();

    @Option(names = "--explain", description = "After the rows, show on stderr what each index level skipped.")
    boolean explain;

    @Option(names = "--stats", description = "End stderr with one line of JSON that counts what was read.")
    boolean stats;

    @Option(
            names = "--plan",
            paramLabel = "PLAN",
            description = "auto (the default) uses an index where it pays, index wherever it applies, and scan never.")
    Plan plan = Plan.AUTO;

    @Mixin
    ThreadsOption threads = new ThreadsOption();

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        int threadCount = threads.count();
        SqlQuery query = SqlQuery.parse(SqlArgument.read(sql));
        try (Table table = version.open(Locations.of(query.location()))) {
            SqlQuery.Translation translation = query.translate(table);
            Scan scan = translation.scan().plan(plan).threads(threadCount);
            CellCounts cells = translation.cells();
            if (cells != null) {
                if (explain || stats) {
                    throw new StaffaException("--explain and --stats do not cover GROUP BY ST_GeoHash");
                }
                output.format.print(cells.count(scan), translation.columns(), out);
                return ExitCode.OK;
            }
            try (Result result = scan.execute()) {
                output.format.print(result, translation.columns(), out);
                out.flush();
                QueryReport report = new QueryReport(table, result.stats(), table.ioStats());
                if (explain) {
                    report.printExplanation(translation.filter(), err);
                }
                if (stats) {
                    report.printJson(err);
                }
            }
        }
        return ExitCode.OK;
    }
}
