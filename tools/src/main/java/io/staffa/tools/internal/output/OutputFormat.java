package io.staffa.tools.internal.output;

import io.staffa.convert.internal.printing.CsvPrinter;
import io.staffa.convert.internal.printing.JsonPrinter;
import io.staffa.convert.internal.printing.RowPrinter;
import io.staffa.format.Batch;
import io.staffa.reader.Result;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to print rows. Each streams, in bounded memory. */
public enum OutputFormat {
    TABLE,
    CSV,
    JSON,
    JSONL;

    /** Prints the rest of a result. */
    public void print(Result result, List<OutputColumn> columns, PrintWriter out) throws IOException {
        // Read first, so that a query that fails at once prints no heading.
        Batch batch = result.nextBatch();
        RowPrinter printer = printer(columns, out);
        for (; batch != null; batch = result.nextBatch()) {
            printRows(batch, columns, printer);
        }
        printer.finish();
    }

    /** Prints a batch. */
    public void print(Batch batch, PrintWriter out) throws IOException {
        print(batch, OutputColumn.allOf(batch.schema()), out);
    }

    /** Prints some columns of a batch. */
    public void print(Batch batch, List<OutputColumn> columns, PrintWriter out) throws IOException {
        RowPrinter printer = printer(columns, out);
        printRows(batch, columns, printer);
        printer.finish();
    }

    private RowPrinter printer(List<OutputColumn> columns, PrintWriter out) throws IOException {
        List<String> headings = columns.stream().map(OutputColumn::heading).toList();
        return switch (this) {
            case TABLE -> new TablePrinter(headings, out);
            case CSV -> new CsvPrinter(headings, out);
            case JSON -> JsonPrinter.array(headings, out);
            case JSONL -> JsonPrinter.lines(headings, out);
        };
    }

    private static void printRows(Batch batch, List<OutputColumn> columns, RowPrinter printer) throws IOException {
        List<@Nullable Object> values = new ArrayList<>();
        for (int row = 0; row < batch.rowCount(); row++) {
            values.clear();
            for (OutputColumn column : columns) {
                values.add(column.values().at(batch, row));
            }
            printer.print(values);
        }
    }
}
