package io.staffa.benchmarks.contender.duckdb;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.FileRecipe;
import io.staffa.benchmarks.contender.Trial;
import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;

/** DuckDB reading a file that parquet-java wrote. */
public record DuckDbOnParquet(String name, FileRecipe file) implements Contender {
    public static final String CACHE_METADATA = "SET parquet_metadata_cache = true";

    @Override
    public boolean isJavaPeer() {
        return false;
    }

    @Override
    public Optional<Trial> trial(Workload row) {
        return row == Workload.R3_SORTED ? Optional.empty() : Trial.ofPeer(row, file);
    }

    @Override
    public Session open(Path path) throws SQLException {
        return open(path, CACHE_METADATA);
    }

    /** Opens a folder of Parquet files, to be read on every core. */
    public static Session openFolder(Path folder) throws SQLException {
        return open(
                folder.resolve("*.parquet"),
                "SET threads = " + Runtime.getRuntime().availableProcessors());
    }

    private static Session open(Path path, String setting) throws SQLException {
        Connection connection = Connections.inMemory();
        try (Statement sql = connection.createStatement()) {
            sql.execute(setting);
            sql.execute("CREATE VIEW lineitem AS FROM read_parquet('%s', file_row_number = true)"
                    .formatted(path.toString().replace("'", "''")));
        }
        return new DuckDbSession(connection, "file_row_number", DuckDbTable.Indexes.NONE);
    }
}
