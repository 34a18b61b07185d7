package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.Schemas;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.log.Transaction;
import io.staffa.table.internal.query.FileColumns;
import io.staffa.writer.StaffaWriter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes rows in the user's columns, stages them in the table's, and commits the files that they make. */
final class TableWriter implements StaffaWriter {
    private final Transaction transaction;
    private final Staging staging;
    private final Schema given;
    private final Schema table;
    private final FileColumns columns;
    private final Consumer<NewFiles> committer;
    private final Batch oneRow;

    TableWriter(Transaction transaction, Staging staging, Schema given, Schema table, Consumer<NewFiles> committer) {
        this.transaction = transaction;
        this.staging = staging;
        this.given = given;
        this.table = table;
        this.columns = FileColumns.ofNewRows(table, given);
        this.committer = committer;
        this.oneRow = new Batch(given);
    }

    @Override
    public void writeRow(@Nullable Object... values) {
        if (given.equals(table)) {
            staging.writer().writeRow(values);
        } else {
            oneRow.clear();
            oneRow.appendRow(values);
            write(oneRow);
        }
    }

    @Override
    public void write(Batch batch) {
        Schemas.requireColumns(batch, given);
        staging.writer().write(given.equals(table) ? batch : new Batch(table, columns.convert(batch, table.names())));
    }

    @Override
    public void commit() {
        try (transaction;
                staging) {
            committer.accept(staging.finish());
        }
    }

    @Override
    public void abort() {
        try (transaction) {
            staging.close();
        }
    }

    @Override
    public void close() {
        try (transaction) {
            staging.writer().close();
        }
    }
}
