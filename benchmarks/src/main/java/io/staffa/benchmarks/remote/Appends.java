package io.staffa.benchmarks.remote;

import io.staffa.format.Batch;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Result;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;

/** Small commits of a table's own first rows, each by a new editor. */
final class Appends implements Meter.Call {
    static final int ROWS = 100;

    private final Storage storage;
    private final String location;
    private final Batch rows;
    private long rowCount;

    Appends(Storage storage, String location) {
        this.storage = storage;
        this.location = location;
        try (Table table = Table.open(storage, location);
                Result first = table.scan().limit(ROWS).execute()) {
            rows = first.toBatch();
            rowCount = table.rowCount();
        }
    }

    @Override
    public void run(int number, Meter.Timer timer) throws Exception {
        timer.time(() -> {
            try (StaffaWriter writer =
                    TableEditor.at(storage, location, WriterOptions.defaults()).append(rows.schema())) {
                writer.write(rows);
                writer.commit();
            }
        });
        rowCount += rows.rowCount();
        try (Table table = Table.open(storage, location)) {
            if (table.rowCount() != rowCount) {
                throw new IllegalStateException("An append left " + table.rowCount() + " rows, not " + rowCount);
            }
        }
    }
}
