package io.staffa.tools.internal.duckdb;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.spill.SpillFolder;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** An empty DuckDB in memory, for one query. It can install and fetch nothing. */
final class Database implements AutoCloseable {
    /** DuckDB's JSON has these words, which no parser takes. A filter on such a constant is then left to DuckDB. */
    private static final Pattern NO_NUMBER = Pattern.compile("\"value\":-?(?i:nan|inf(inity)?)\\b");

    /** An excerpt shows the query as Staffa rewrote it, and users cannot change a setting. */
    private static final Pattern EXCERPT = Pattern.compile(
            "(?s)\\n+(LINE \\d+:|Stack Trace:|Possible solutions:|Please try installing).*| Use \"SET .*");

    /** A few levels for each of the 1,000 to which DuckDB nests expressions. */
    private static final int MOST_JSON_DEPTH = 5000;

    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MOST_JSON_DEPTH)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    private final SpillFolder spills = new SpillFolder(Path.of(System.getProperty("java.io.tmpdir")));
    private final DuckDBConnection connection;

    Database(int threads, boolean streams) throws SQLException {
        Properties settings = new Properties();
        settings.put("autoinstall_known_extensions", "false");
        settings.put("autoload_known_extensions", "false");
        settings.put("allow_persistent_secrets", "false");
        settings.put("jdbc_stream_results", Boolean.toString(streams));
        settings.put("threads", Integer.toString(threads));
        settings.put("memory_limit", Runtime.getRuntime().maxMemory() + "B");
        settings.put("temp_directory", spills.path().toString());
        try {
            connection = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
        } catch (LinkageError e) {
            spills.close();
            throw new StaffaException(
                    "This query needs DuckDB, whose library does not load on " + System.getProperty("os.name") + " "
                            + System.getProperty("os.arch") + ". Build the archive for that platform. "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
        // In one transaction, now() is the same when the query is planned and when it runs.
        connection.setAutoCommit(false);
        run("SET TimeZone = 'UTC'; SET Calendar = 'gregorian'");
    }

    static String name(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** Returns one of DuckDB's messages on one line. */
    static String messageOf(String error) {
        return EXCERPT.matcher(error.replaceAll(
                        "is not in the catalog, but it exists in the \\w+ extension",
                        "is not built in, and a query loads no extension"))
                .replaceFirst("")
                .replaceAll("\\s*\\n\\s*", " ")
                .strip();
    }

    DuckDBConnection connection() {
        return connection;
    }

    void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Returns the first value of a query's answer. */
    String text(String sql, String... arguments) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < arguments.length; i++) {
                statement.setString(i + 1, arguments[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                rows.next();
                return rows.getString(1);
            }
        }
    }

    /** Returns what one of the {@code json_serialize} functions makes of a query. */
    JsonNode json(String call, String query) throws SQLException {
        try {
            return JSON.readTree(
                    NO_NUMBER.matcher(text("SELECT " + call, query)).replaceAll("\"value\":null"));
        } catch (JsonProcessingException e) {
            throw new StaffaException("The query is nested too deeply", e);
        }
    }

    @Override
    public void close() throws SQLException {
        try (spills) {
            connection.close();
        }
    }
}
