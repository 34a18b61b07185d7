package io.staffa.convert.internal.exporting;

import io.staffa.convert.internal.printing.RowPrinter;
import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.RowCutter;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.reader.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;

/** Cuts rows into pieces, prints those on several threads, and writes their text in order. */
public final class TextExport {
    private static final int PIECE_ROWS = 8192;
    /** A piece and its text stay in a core's cache. */
    private static final int PIECE_BYTES = 512 << 10;
    /** A piece that has grown past this is not used again. */
    private static final int MOST_KEPT_BYTES = 8 * PIECE_BYTES;

    private static final int HUGE_ROW_BYTES = 4 << 20;

    private record Piece(Batch rows, ByteWriter text) {}

    private final RowPrinter printer;
    private final OrderedTasks tasks;
    private final OutputStream out;
    private final Deque<Piece> spare = new ArrayDeque<>();
    private Piece piece;
    private long count;

    private TextExport(Schema schema, RowPrinter printer, OrderedTasks tasks, OutputStream out) {
        this.printer = printer;
        this.tasks = tasks;
        this.out = out;
        this.piece = new Piece(new Batch(schema), new ByteWriter());
    }

    /**
     * Writes the remaining rows, and returns their number. Only the caller's thread reads them and writes. A result that
     * fails at once leaves no heading.
     */
    public static long write(Result rows, RowPrinter printer, int threads, OutputStream out) throws IOException {
        try (OrderedTasks tasks = new OrderedTasks(threads)) {
            return new TextExport(rows.schema(), printer, tasks, out).write(rows);
        }
    }

    private long write(Result rows) throws IOException {
        RowCutter cutter = new RowCutter(PIECE_ROWS, PIECE_BYTES);
        for (Batch batch = rows.nextBatch(); batch != null; batch = rows.nextBatch()) {
            if (hasHugeRow(batch)) {
                writeWithoutCopy(batch);
            } else {
                cutter.fill(batch, () -> piece.rows, this::handOver);
            }
        }
        handOver();
        tasks.finish();
        out.write(printer.end(count > 0));
        return count;
    }

    private static boolean hasHugeRow(Batch rows) {
        return rows.sizeInBytes() > HUGE_ROW_BYTES
                && IntStream.range(0, rows.rowCount()).anyMatch(row -> RowCutter.sizeOf(rows, row, 1) > HUGE_ROW_BYTES);
    }

    private void writeWithoutCopy(Batch rows) {
        handOver();
        tasks.finish();
        printer.printHuge(rows, count == 0, out);
        count += rows.rowCount();
    }

    private void handOver() {
        Piece full = piece;
        Schema schema = full.rows.schema();
        boolean isFirst = count == 0;
        count += full.rows.rowCount();
        tasks.add(full.rows.sizeInBytes(), () -> {
            printer.print(full.rows, isFirst, full.text);
            return () -> write(full);
        });
        piece = spare.isEmpty() ? new Piece(new Batch(schema), new ByteWriter()) : spare.pop();
    }

    private void write(Piece printed) throws IOException {
        out.write(printed.text.array(), 0, printed.text.size());
        if (printed.text.size() <= MOST_KEPT_BYTES) {
            printed.rows.clear();
            printed.text.truncate(0);
            spare.push(printed);
        }
    }
}
