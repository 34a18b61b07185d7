package io.staffa.service.internal.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.StaffaException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a database is, and how to log in. It never shows the text that it was made from, which may hold a password. */
public final class PostgresAddress {
    private static final Pattern URL = Pattern.compile(
            "postgres(?:ql)?://(?:([^@/?]+)@)?([\\w.-]+|\\[[0-9a-fA-F:.]+])(?::([0-9]{1,5}))?/([^/?@]+)(?:\\?(.*))?");
    private static final Pattern PASSWORD = Pattern.compile("(?is)[^/]*//[^/@]*:.*@.*|.*password=.*");
    private static final List<String> TLS_OPTIONS = List.of("sslmode", "sslrootcert", "sslcert", "sslkey");
    private static final String USUAL_PORT = "5432";
    private static final int MOST_PORT = 65_535;

    /**
     * Makes a value's text the same in a snapshot and in the stream, whatever the server's defaults. Row security fails
     * instead of hiding rows, no timeout that the release has ends a long copy, and the server soon notices a follower whose
     * machine has gone.
     */
    private static final String SESSION_SETTINGS = """
            SET TimeZone = 'UTC'; SET IntervalStyle = postgres; SET extra_float_digits = 3; SET bytea_output = hex;
            SET search_path = pg_catalog; SET row_security = off; SET jit = off;
            SELECT set_config(name, '0', false) FROM pg_settings WHERE name IN ('statement_timeout', 'lock_timeout',
                'transaction_timeout', 'idle_session_timeout', 'idle_in_transaction_session_timeout');
            SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 4""";

    private final String server;
    private final String database;
    private final Properties login = new Properties();

    /** Reads a URL, and takes what it lacks from PostgreSQL's usual variables. The driver itself reads the password file. */
    public PostgresAddress(String url, Map<String, String> environment) {
        if (PASSWORD.matcher(url).matches()) {
            throw new StaffaException(
                    "A password in the URL would show in the list of processes. Put it in PGPASSWORD or ~/.pgpass");
        }
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw malformed();
        }
        String port = parts.group(3) == null ? environment.getOrDefault("PGPORT", USUAL_PORT) : parts.group(3);
        if (!port.matches("[1-9][0-9]{0,4}") || Integer.parseInt(port) > MOST_PORT) {
            throw new StaffaException("PostgreSQL's port must be 1 to " + MOST_PORT);
        }
        server = parts.group(2) + ":" + port;
        database = decoded(parts.group(4));
        Stream.concat(Stream.of("user", "password"), TLS_OPTIONS.stream())
                .forEach(option -> Optional.ofNullable(environment.get("PG" + option.toUpperCase(Locale.ROOT)))
                        .ifPresent(value -> login.setProperty(option, value)));
        login.putIfAbsent("user", System.getProperty("user.name"));
        if (parts.group(1) != null) {
            login.setProperty("user", decoded(parts.group(1)));
        }
        for (String option :
                parts.group(5) == null ? new String[0] : parts.group(5).split("&", -1)) {
            String[] pair = option.split("=", 2);
            if (pair.length < 2 || !TLS_OPTIONS.contains(pair[0])) {
                throw new StaffaException("The URL takes only the options " + String.join(", ", TLS_OPTIONS));
            }
            login.setProperty(pair[0], decoded(pair[1]));
        }
        login.setProperty("ApplicationName", "staffa follow");
        login.setProperty("tcpKeepAlive", "true");
    }

    String database() {
        return database;
    }

    /** Opens a connection each of whose transactions sees one state of the database. */
    Connection connect() throws SQLException {
        Connection connection = open(Map.of());
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        connection.setAutoCommit(false);
        return connection;
    }

    Connection connectForReplication() throws SQLException {
        return open(Map.of("replication", "database", "preferQueryMode", "simple", "assumeMinServerVersion", "10"));
    }

    private Connection open(Map<String, String> options) throws SQLException {
        Properties all = new Properties();
        all.putAll(login);
        all.putAll(options);
        Connection connection = DriverManager.getConnection(
                "jdbc:postgresql://" + server + "/" + URLEncoder.encode(database, UTF_8), all);
        try {
            Sql.run(connection, SESSION_SETTINGS);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private static String decoded(String part) {
        try {
            return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException quotesTheUrl) {
            throw malformed();
        }
    }

    private static StaffaException malformed() {
        return new StaffaException("Give the source as postgresql://USER@HOST:PORT/DB");
    }

    @Override
    public String toString() {
        return server + "/" + database;
    }
}
