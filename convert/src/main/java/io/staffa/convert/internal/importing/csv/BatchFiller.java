package io.staffa.convert.internal.importing.csv;

import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.importing.source.RowSource;
import io.staffa.convert.internal.importing.text.Cell;
import io.staffa.convert.internal.importing.text.NullMarkers;
import io.staffa.format.Batch;
import io.staffa.format.StaffaException;
import java.util.function.UnaryOperator;

/** Parses rows into a batch, and swaps it for another when it is full. */
final class BatchFiller {
    private final ColumnParser[] parsers;
    private final NullMarkers[] nulls;
    private final UnaryOperator<Batch> swap;
    private Batch batch;
    private long bytes;

    BatchFiller(ColumnParser[] parsers, NullMarkers[] nulls, Batch first, UnaryOperator<Batch> swap) {
        this.parsers = parsers;
        this.nulls = nulls;
        this.batch = first;
        this.swap = swap;
    }

    /** Adds a row, given where in it each column is. */
    void append(CsvRow row, int[] positions) {
        for (int column = 0; column < positions.length; column++) {
            Cell cell = row.cell(positions[column]);
            if (nulls[column].matches(cell)) {
                cell.clear();
            }
            try {
                parsers[column].append(cell, batch.column(column));
            } catch (StaffaException e) {
                throw Messages.at(row.describe(), batch.schema().field(column).name(), e);
            }
        }
        bytes += row.characters() + (long) Long.BYTES * positions.length;
        if (batch.rowCount() == RowSource.BATCH_ROWS || bytes >= RowSource.BATCH_BYTES) {
            flush();
        }
    }

    void flush() {
        if (batch.rowCount() > 0) {
            batch = swap.apply(batch);
            batch.clear();
            bytes = 0;
        }
    }
}
