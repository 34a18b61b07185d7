package io.staffa.service.internal.follow;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;

/** A real server on loopback, which can be killed and started again. */
final class Postgres implements AutoCloseable {
    private final Path data;
    private final EmbeddedPostgres.Builder builder;
    private EmbeddedPostgres server;

    /** Starts the programs in a folder, or those from Maven if it is null. */
    Postgres(Path data, String bin) throws IOException {
        this.data = data;
        builder = EmbeddedPostgres.builder()
                .setDataDirectory(data)
                .setCleanDataDirectory(false)
                .setPGStartupWait(Duration.ofSeconds(60))
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setServerConfig("unix_socket_directories", "")
                .setServerConfig("wal_level", "logical")
                .setServerConfig("synchronous_commit", "on")
                .setServerConfig("max_replication_slots", "100")
                .setServerConfig("max_wal_senders", "30");
        if (bin != null) {
            byte[] archive = archiveLinkingTo(bin);
            builder.setPgBinaryResolver((system, machine) -> new ByteArrayInputStream(archive))
                    .setOverrideWorkingDirectory(data.resolveSibling("programs").toFile());
        }
        server = builder.start();
        builder.setPort(server.getPort());
    }

    /** Zonky runs only what it has unpacked. PostgreSQL follows the link, and finds its extensions from there. */
    private static byte[] archiveLinkingTo(String bin) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream archive = new TarArchiveOutputStream(new XZCompressorOutputStream(bytes))) {
            TarArchiveEntry link = new TarArchiveEntry("bin", TarConstants.LF_SYMLINK);
            link.setLinkName(Path.of(bin).toAbsolutePath().toString());
            archive.putArchiveEntry(link);
            archive.closeArchiveEntry();
        }
        return bytes.toByteArray();
    }

    String url(String user, String database) {
        return "postgresql://" + user + "@127.0.0.1:" + server.getPort() + "/" + database;
    }

    Connection connect() throws SQLException {
        return connect("postgres");
    }

    Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(server.getJdbcUrl("postgres", database));
    }

    /** Runs each text as one transaction. */
    void run(String... transactions) throws SQLException {
        try (Connection connection = connect()) {
            for (String sql : transactions) {
                Sql.run(connection, sql);
            }
        }
    }

    List<String> texts(String sql) throws SQLException {
        try (Connection connection = connect()) {
            return Sql.texts(connection, sql);
        }
    }

    /** Makes a user log in with a password. */
    void demandPasswordOf(String user) throws IOException, SQLException {
        Path rules = data.resolve("pg_hba.conf");
        Files.writeString(rules, "host all " + user + " 127.0.0.1/32 scram-sha-256\n" + Files.readString(rules));
        run("SELECT pg_reload_conf(), pg_sleep(0.2)");
    }

    void killAndRestart() throws IOException {
        Path lock = data.resolve("postmaster.pid");
        ProcessHandle postmaster = ProcessHandle.of(
                        Long.parseLong(Files.readAllLines(lock).get(0)))
                .orElseThrow();
        List<ProcessHandle> all =
                Stream.concat(Stream.of(postmaster), postmaster.descendants()).toList();
        all.forEach(ProcessHandle::destroyForcibly);
        // In a container nothing may collect the dead, which then have no command.
        Eventually.holds(() ->
                assertThat(all).allMatch(process -> process.info().command().isEmpty()));
        Files.delete(lock);
        server.close();
        server = builder.start();
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
