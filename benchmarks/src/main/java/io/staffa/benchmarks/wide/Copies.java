package io.staffa.benchmarks.wide;

import io.staffa.benchmarks.contender.duckdb.Connections;
import io.staffa.benchmarks.contender.staffa.Layout;
import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.table.TableEditor;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;

/** The same rows in the same order, as Parquet, as a Staffa file, and as a table that then loses a few. */
record Copies(Source source, Path folder) {
    private static final int BATCH_ROWS = 8192;

    Path parquet() {
        return folder.resolve("rows.parquet");
    }

    Path staffa(Layout layout) {
        return folder.resolve(layout.name());
    }

    void write(int rows) throws SQLException {
        WriterOptions sorted = WriterOptions.defaults().sortBy(source.sortKey());
        try (Connection duckDb = Connections.streaming(Runtime.getRuntime().availableProcessors(), folder);
                Statement sql = duckDb.createStatement();
                StaffaWriter file = Layout.FILE.create(staffa(Layout.FILE), source.schema(), sorted);
                StaffaWriter table = Layout.TABLE.create(staffa(Layout.TABLE), source.schema(), sorted)) {
            sql.execute("COPY (%s) TO %s (FORMAT parquet, COMPRESSION zstd)"
                    .formatted(source.select(sql, rows), Sql.literal(parquet())));
            String columns =
                    source.schema().fields().stream().map(Copies::stored).collect(Collectors.joining(", "));
            try (ResultSet all = sql.executeQuery("SELECT " + columns + " FROM " + Sql.literal(parquet()))) {
                Batch batch = new Batch(source.schema());
                do {
                    refill(batch, all);
                    file.write(batch);
                    table.write(batch);
                } while (batch.rowCount() == BATCH_ROWS);
            }
            file.commit();
            table.commit();
        }
        TableEditor.at(staffa(Layout.TABLE)).delete(source.deleted());
    }

    /** Selects a column as its vector holds it, which spares making an object of each date. */
    private static String stored(Field field) {
        if (field.type().equals(DataType.TIMESTAMP)) {
            return "epoch_us(" + field.name() + ")";
        }
        return field.type().equals(DataType.DATE) ? field.name() + " - DATE '1970-01-01'" : field.name();
    }

    private static void refill(Batch batch, ResultSet rows) throws SQLException {
        batch.clear();
        while (batch.rowCount() < BATCH_ROWS && rows.next()) {
            for (int column = 0; column < batch.schema().size(); column++) {
                Object value = rows.getObject(column + 1);
                if (value instanceof Number whole && !(value instanceof Double)) {
                    batch.longs(column).appendLong(whole.longValue());
                } else {
                    batch.column(column).append(value);
                }
            }
        }
    }
}
