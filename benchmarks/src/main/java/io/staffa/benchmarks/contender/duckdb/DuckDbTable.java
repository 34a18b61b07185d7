package io.staffa.benchmarks.contender.duckdb;

import static java.util.stream.Collectors.joining;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.FileRecipe;
import io.staffa.benchmarks.contender.Trial;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** DuckDB on a table in its own format: the native-code reference. */
public record DuckDbTable(String name, Indexes indexes) implements Contender {
    /** The name of the contender without indexes. */
    public static final String DEFAULT_NAME = "duckdb-table";

    /** What the order key and the part key are indexed with. */
    public enum Indexes {
        NONE,
        ART
    }

    @Override
    public boolean isJavaPeer() {
        return false;
    }

    @Override
    public FileRecipe file() {
        return new FileRecipe(name, "duckdb", this::write);
    }

    @Override
    public Optional<Trial> trial(Workload row) {
        return (row == Workload.GROUP_BY || row == Workload.SUMS) && indexes == Indexes.NONE
                ? Optional.of(new Trial(row, file()))
                : Trial.ofPeer(row, file());
    }

    @Override
    public Session open(Path file) throws SQLException {
        return new DuckDbSession(Connections.forReading(file), "rowid", indexes);
    }

    private void write(LineItems data, Path file) throws SQLException {
        try (Connection connection = Connections.forWriting(file);
                Statement sql = connection.createStatement()) {
            sql.execute(Column.ALL.stream()
                    .map(column -> column.columnName()
                            + switch (column.type()) {
                                case INT64 -> " BIGINT";
                                case INT32 -> " INTEGER";
                                case DECIMAL -> " DECIMAL(15,2)";
                                case DATE -> " DATE";
                                case STRING -> " VARCHAR";
                            }
                            + " NOT NULL")
                    .collect(joining(", ", "CREATE TABLE lineitem (", ")")));
            try (DuckDBAppender out = connection.unwrap(DuckDBConnection.class).createAppender("main", "lineitem")) {
                for (int row = 0; row < data.rowCount(); row++) {
                    append(out, data, row);
                }
            }
            if (indexes == Indexes.ART) {
                sql.execute("CREATE INDEX by_order ON lineitem (l_orderkey)");
                sql.execute("CREATE INDEX by_part ON lineitem (l_partkey)");
            }
            sql.execute("CHECKPOINT");
        }
    }

    private static void append(DuckDBAppender out, LineItems data, int row) throws SQLException {
        out.beginRow();
        for (Column column : Column.ALL) {
            switch (column.type()) {
                case INT64 -> out.append(data.numbers(column)[row]);
                case INT32 -> out.append((int) data.numbers(column)[row]);
                case DECIMAL -> out.appendDecimal(data.numbers(column)[row]);
                case DATE -> out.appendEpochDays((int) data.numbers(column)[row]);
                case STRING -> out.append(data.strings(column).text(row));
            }
        }
        out.endRow();
    }
}
