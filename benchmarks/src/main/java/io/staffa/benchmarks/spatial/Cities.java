package io.staffa.benchmarks.spatial;

import io.staffa.benchmarks.contender.duckdb.Connections;
import io.staffa.benchmarks.data.Places;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The real cities, which the user supplies. */
public final class Cities {
    private static final String QUERY = """
            SELECT count(*) OVER (), lon::DOUBLE, lat::DOUBLE, concat(name), concat(country), concat(admin1)
            FROM read_csv(?, header = true, all_varchar = true)""";

    private Cities() {}

    /** Reads them from CSV. A missing text becomes an empty one. */
    public static Places load(Path file) throws SQLException, IOException {
        try (Connection connection = Connections.inMemory();
                PreparedStatement statement = connection.prepareStatement(QUERY)) {
            statement.setString(1, file.toString());
            try (ResultSet rows = statement.executeQuery()) {
                if (!rows.next()) {
                    throw new IOException(file + " has no rows");
                }
                Places places = new Places(rows.getInt(1), List.of("name", "country", "admin1"));
                int id = 0;
                do {
                    String[] texts = {rows.getString(4), rows.getString(5), rows.getString(6)};
                    places.set(id++, rows.getDouble(2), rows.getDouble(3), texts);
                } while (rows.next());
                return places;
            }
        }
    }
}
