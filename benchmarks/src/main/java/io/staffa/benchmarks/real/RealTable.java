package io.staffa.benchmarks.real;

import io.staffa.benchmarks.contender.duckdb.Connections;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** Real data in memory, sorted by a key such as {@code country, name}. */
record RealTable(List<RealColumn> columns, String sortKey) {
    int rowCount() {
        return columns.get(0).values().size();
    }

    /** Returns a table of these columns, with no rows yet. */
    RealTable emptied() {
        return new RealTable(columns.stream().map(RealColumn::emptied).toList(), sortKey);
    }

    /** Appends these columns' rows from a DuckDB FROM clause, in which the one parameter is the file. */
    void load(String from, Path file) throws SQLException {
        String select = columns.stream()
                .map(column -> switch (column.type()) {
                    case TIMESTAMP -> "epoch_us(" + column.name() + ")";
                    default -> column.name() + "::" + column.type();
                })
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + from));
        try (Connection connection = Connections.inMemory();
                PreparedStatement statement = connection.prepareStatement(select)) {
            statement.setString(1, file.toString());
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    for (int i = 0; i < columns.size(); i++) {
                        columns.get(i).values().add(rows.getObject(i + 1));
                    }
                }
            }
        }
    }
}
