package io.staffa.benchmarks.contender.duckdb;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** Opens DuckDB on one thread, and without downloads. */
public final class Connections {
    private Connections() {}

    public static Connection inMemory() throws SQLException {
        return connect("", "false");
    }

    static Connection forWriting(Path file) throws SQLException {
        return connect(file.toString(), "false");
    }

    static Connection forReading(Path file) throws SQLException {
        return connect(file.toString(), "true");
    }

    private static Connection connect(String database, String readOnly) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("threads", "1");
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("duckdb.read_only", readOnly);
        return DriverManager.getConnection("jdbc:duckdb:" + database, settings);
    }
}
