package io.staffa.benchmarks.service;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A PostgreSQL server on loopback, whose data lie in a scratch folder. */
final class Postgres implements AutoCloseable {
    /** The account, the role and the database. */
    private static final String NAME = "postgres";

    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    /** Everything fits in its buffers, and a prepared statement is planned once. */
    private static final List<String> TUNING = List.of(
            "shared_buffers=3GB",
            "maintenance_work_mem=1GB",
            "work_mem=1GB",
            "random_page_cost=1.1",
            "plan_cache_mode=force_generic_plan",
            "jit=off",
            "max_parallel_workers_per_gather=0");

    private final int port = ServerProcess.freePort();
    private final ServerProcess process;

    private Postgres(Programs programs, Path scratch, List<String> settings) throws IOException {
        List<String> command = command(programs, scratch, "postgres");
        command.addAll(List.of("-h", ServerProcess.HOST, "-p", Integer.toString(port), "-k", ""));
        TUNING.forEach(setting -> command.add("--" + setting));
        settings.forEach(setting -> command.add("--" + setting));
        this.process = new ServerProcess(scratch, command);
    }

    /** Makes a data folder at a path, and fills it. */
    static void prepare(Programs programs, Path scratch, Path prepared, LivePlaces places) throws Exception {
        Path data = Files.createDirectory(dataIn(scratch));
        if (IS_ROOT) {
            Files.setOwner(
                    data, data.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(NAME));
        }
        List<String> initdb = command(programs, scratch, "initdb");
        initdb.addAll(List.of("--username=" + NAME, "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"));
        ServerProcess.run(scratch, initdb);
        try (Postgres server = new Postgres(
                        programs, scratch, List.of("wal_level=minimal", "max_wal_senders=0", "fsync=off"));
                Connection connection = server.connect()) {
            PostgisTable.load(connection, places);
        }
        Files.move(data, prepared);
    }

    /** Starts on a copy of a prepared folder, as the feed changes the rows. */
    static Postgres onCopyOf(Path prepared, Programs programs, Path scratch) throws IOException, InterruptedException {
        String copy = dataIn(scratch).toString();
        ServerProcess.run(scratch, List.of("cp", "-a", prepared.toString(), copy));
        // Or else the copy would be written back during the measurements.
        ServerProcess.run(scratch, List.of("sync", "--file-system", copy));
        return new Postgres(programs, scratch, List.of("wal_level=logical"));
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    static PreparedStatement bind(PreparedStatement statement, Object... arguments) throws SQLException {
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i]);
        }
        return statement;
    }

    /** Waits until the server is ready. Statements are prepared on it at their first use, with binary replies. */
    Connection connect() throws Exception {
        String url = "jdbc:postgresql://%s:%d/%s?prepareThreshold=-1".formatted(ServerProcess.HOST, port, NAME);
        return process.await(() -> {
            try {
                return Optional.of(DriverManager.getConnection(url, NAME, ""));
            } catch (SQLException notYet) {
                return Optional.empty();
            }
        });
    }

    String address() {
        return "postgresql://%s@%s:%d/%s".formatted(NAME, ServerProcess.HOST, port, NAME);
    }

    ServerProcess process() {
        return process;
    }

    @Override
    public void close() {
        process.close();
    }

    private static Path dataIn(Path scratch) {
        return scratch.resolve("postgres");
    }

    /** PostgreSQL refuses to run as root, so then its own account has to reach the data. */
    private static List<String> command(Programs programs, Path scratch, String program) throws IOException {
        List<String> command = new ArrayList<>();
        if (IS_ROOT) {
            Files.setPosixFilePermissions(scratch, PosixFilePermissions.fromString("rwx--x--x"));
            command.addAll(List.of("setpriv", "--reuid=" + NAME, "--regid=" + NAME, "--init-groups"));
        }
        command.addAll(List.of(
                programs.postgresFolder().resolve(program).toString(),
                "-D",
                dataIn(scratch).toString()));
        return command;
    }
}
