package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.value.Widening;
import io.staffa.writer.StaffaWriter;
import org.jspecify.annotations.Nullable;

/** Takes rows in the user's columns, hands them on in the table's, and completes a part of a change with them. */
final class TableWriter implements StaffaWriter {

    private final StaffaWriter rows;
    private final Schema given;
    private final Schema taken;

    private final Runnable committer;
    private final Runnable ender;
    private final Batch oneRow;

    /** The writer of the rows takes the columns {@code taken}, and is the committer's to commit. The ender runs however this ends. */
    TableWriter(StaffaWriter rows, Schema given, Schema taken, Runnable committer, Runnable ender) {
        this.rows = rows;
        this.given = given;
        this.taken = taken;
        this.committer = committer;
        this.ender = ender;
        this.oneRow = new Batch(given);
    }

    @Override
    public void writeRow(@Nullable Object... values) {
        if (given.equals(taken)) {
            rows.writeRow(values);
        } else {
            oneRow.clear();
            oneRow.appendRow(values);
            write(oneRow);
        }
    }

    @Override
    public void write(Batch batch) {
        Schemas.requireColumns(batch, given);
        rows.write(given.equals(taken) ? batch : Widening.widen(batch, taken));
    }

    @Override
    public void commit() {
        try {
            committer.run();
        } finally {
            abort();
        }
    }

    @Override
    public void abort() {
        try {
            rows.abort();
        } finally {
            ender.run();
        }
    }

    @Override
    public void close() {
        try {
            rows.close();
        } finally {
            ender.run();
        }
    }
}
