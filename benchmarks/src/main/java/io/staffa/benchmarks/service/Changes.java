package io.staffa.benchmarks.service;

import io.staffa.benchmarks.data.Places;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.SplittableRandom;

/** Commits seeded transactions to PostgreSQL, each of eight moves, an insert and a delete, all over the map. */
final class Changes {
    static final int PER_TRANSACTION = 10;

    private static final double LONGEST_MOVE_DEGREES = 0.001;

    /** A transaction, known by the row that it inserted, and the moment at which its COMMIT was sent. */
    record Commit(int insertedId, long nanos) {}

    private final Connection connection;
    private final LivePlaces places;
    private final SplittableRandom random = new SplittableRandom(6);
    private final PreparedStatement move;
    private final PreparedStatement insert;
    private final PreparedStatement delete;

    /** The statements end with the connection. */
    Changes(Connection connection, LivePlaces places) throws SQLException {
        this.connection = connection;
        this.places = places;
        connection.setAutoCommit(false);
        this.move = connection.prepareStatement("UPDATE places SET p = ST_Point(?, ?, 4326) WHERE id = ?");
        this.insert = connection.prepareStatement("INSERT INTO places VALUES (?, ?, ?, ST_Point(?, ?, 4326))");
        this.delete = connection.prepareStatement("DELETE FROM places WHERE id = ?");
    }

    Commit commit() throws SQLException {
        Places all = places.all();
        for (int i = 0; i < PER_TRANSACTION - 2; i++) {
            int id = presentId();
            all.move(id, all.longitude(id) + step(), all.latitude(id) + step());
            Postgres.bind(move, all.longitude(id), all.latitude(id), id).addBatch();
        }
        move.executeBatch();
        int deleted = presentId();
        places.delete(deleted);
        Postgres.bind(delete, deleted).executeUpdate();
        int id = places.insert();
        Postgres.bind(insert, id, places.name(id), places.category(id), all.longitude(id), all.latitude(id))
                .executeUpdate();
        Commit commit = new Commit(id, System.nanoTime());
        connection.commit();
        return commit;
    }

    /** Commits as fast as it can, and returns the last transaction, which alone waits for the disk. */
    Commit commitMany(int transactions) throws SQLException {
        Postgres.execute(connection, "SET synchronous_commit = off");
        for (int i = 1; i < transactions; i++) {
            commit();
        }
        Postgres.execute(connection, "RESET synchronous_commit");
        return commit();
    }

    private double step() {
        return random.nextDouble(-LONGEST_MOVE_DEGREES, LONGEST_MOVE_DEGREES);
    }

    /** Inserted rows are left alone, as they tell which transactions a node has seen. */
    private int presentId() {
        return random.ints(places.firstCount(), 0, places.firstCount())
                .filter(places::has)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The feed has deleted most rows; give more --points"));
    }
}
