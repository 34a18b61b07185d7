package io.staffa.benchmarks.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** The places in PostgreSQL, with an index for each kind of request. */
final class PostgisTable {
    private PostgisTable() {}

    static void load(Connection connection, LivePlaces places) throws SQLException, IOException {
        Postgres.execute(connection, """
                CREATE EXTENSION postgis;
                CREATE EXTENSION pg_prewarm;
                CREATE TABLE places (id bigint, name text NOT NULL, category text NOT NULL,
                    p geometry(Point, 4326) NOT NULL);
                CREATE UNLOGGED TABLE unsorted (LIKE places)""");
        try (Writer rows = new BufferedWriter(new OutputStreamWriter(
                new PGCopyOutputStream(connection.unwrap(PGConnection.class), "COPY unsorted FROM STDIN"), UTF_8))) {
            for (int id = 0; id < places.firstCount(); id++) {
                rows.write(id + "\t" + places.name(id) + "\t" + places.category(id) + "\t" + places.point(id) + "\n");
            }
        }
        // Geometries sort along a Hilbert curve, so this clusters the table.
        Postgres.execute(connection, """
                INSERT INTO places SELECT * FROM unsorted ORDER BY p;
                DROP TABLE unsorted;
                ALTER TABLE places ADD PRIMARY KEY (id);
                CREATE INDEX planar ON places USING gist (p);
                CREATE INDEX spherical ON places USING gist ((p::geography))""");
        List<String> categories = places.categories();
        for (int i = 0; i < categories.size(); i++) {
            Postgres.execute(
                    connection,
                    "CREATE INDEX spherical_%d ON places USING gist ((p::geography)) WHERE category = '%s'"
                            .formatted(i, categories.get(i)));
        }
        Postgres.execute(connection, "VACUUM (FREEZE, ANALYZE) places");
    }

    /** Reads the table and its indexes into the server's buffers, and maps them into this connection's process. */
    static void prewarm(Connection connection) throws SQLException {
        Postgres.execute(connection, """
                SELECT pg_prewarm('places');
                SELECT pg_prewarm(indexrelid) FROM pg_index WHERE indrelid = 'places'::regclass""");
    }

    static long bytes(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet size = statement.executeQuery("SELECT pg_total_relation_size('places')")) {
            size.next();
            return size.getLong(1);
        }
    }

    /** A source that only feeds a follower has no use for these, and their upkeep would take CPU from the others. */
    static void dropSphericalIndexes(Connection connection, LivePlaces places) throws SQLException {
        Postgres.execute(connection, "DROP INDEX spherical");
        for (int i = 0; i < places.categories().size(); i++) {
            Postgres.execute(connection, "DROP INDEX spherical_" + i);
        }
    }
}
