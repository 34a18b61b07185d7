package io.staffa.benchmarks.importing;

import static java.util.stream.Collectors.joining;

import io.staffa.benchmarks.contender.duckdb.Connections;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.format.Row;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Compares every value of an output, its inferred type and the order of the rows with the table in memory. */
final class OutputCheck {
    private final LineItems expected;
    private final Path file;
    private int row;

    private OutputCheck(LineItems expected, Path file) {
        this.expected = expected;
        this.file = file;
    }

    static void ofStaffa(Path file, LineItems expected) throws IOException {
        OutputCheck check = new OutputCheck(expected, file);
        try (StaffaReader reader = StaffaReader.open(file);
                Result result = reader.scan().select(Column.names(Column.ALL)).execute()) {
            for (Row row : result) {
                for (Column column : Column.ALL) {
                    check.compare(column, row.value(column.position()));
                }
                check.row++;
            }
        }
        check.requireEnd();
    }

    static void ofParquet(Path file, LineItems expected) throws IOException, SQLException {
        OutputCheck check = new OutputCheck(expected, file);
        String columns = Column.ALL.stream().map(Column::columnName).collect(joining(", "));
        try (Connection connection = Connections.inMemory();
                PreparedStatement query = connection.prepareStatement("SELECT " + columns + " FROM read_parquet(?)")) {
            query.setString(1, file.toString());
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    for (Column column : Column.ALL) {
                        check.compare(column, rows.getObject(column.position() + 1));
                    }
                    check.row++;
                }
            }
        }
        check.requireEnd();
    }

    private void compare(Column column, @Nullable Object value) throws IOException {
        if (row == expected.rowCount() || !expectedValue(column).equals(value)) {
            throw new IOException(file + " is wrong in row " + row + ": " + column.columnName() + " is " + value);
        }
    }

    /** Both programs infer 64-bit integers and doubles. */
    private Object expectedValue(Column column) {
        return switch (column.type()) {
            case INT64, INT32 -> Long.valueOf(expected.numbers(column)[row]);
            case DECIMAL -> Double.valueOf(expected.numbers(column)[row] / 100.0);
            case DATE -> LocalDate.ofEpochDay(expected.numbers(column)[row]);
            case STRING -> expected.strings(column).text(row);
        };
    }

    private void requireEnd() throws IOException {
        if (row != expected.rowCount()) {
            throw new IOException(file + " has " + row + " rows, not " + expected.rowCount());
        }
    }
}
