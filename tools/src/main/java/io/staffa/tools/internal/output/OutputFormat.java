package io.staffa.tools.internal.output;

import io.staffa.convert.ExportFormat;
import io.staffa.convert.internal.printing.CsvPrinter;
import io.staffa.convert.internal.printing.JsonPrinter;
import io.staffa.convert.internal.printing.RowPrinter;
import io.staffa.format.Batch;
import io.staffa.format.Row;
import io.staffa.reader.Result;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of {@code --format}. Each streams, in bounded memory. */
public enum OutputFormat {
    TABLE,
    CSV,
    JSON,
    JSONL,
    ARROW,
    PARQUET,
    GEOJSON;

    /** Returns the format that an exporter writes to a stream, or null if this is one to {@link #print}. */
    public @Nullable ExportFormat exported() {
        return switch (this) {
            case ARROW -> ExportFormat.ARROWS;
            case PARQUET -> ExportFormat.PARQUET;
            case GEOJSON -> ExportFormat.GEOJSON;
            default -> null;
        };
    }

    public boolean isBinary() {
        return this == ARROW || this == PARQUET;
    }

    /** Prints the rest of a result, and returns how many rows that was. */
    public long print(Result result, PrintWriter out) throws IOException {
        // Read first, so that a query that fails at once prints no heading.
        Batch batch = result.nextBatch();
        RowPrinter printer = printer(result.schema().names(), out);
        long count = 0;
        for (; batch != null; batch = result.nextBatch()) {
            for (Row row : batch) {
                printer.print(row.values());
            }
            count += batch.rowCount();
        }
        printer.finish();
        return count;
    }

    private RowPrinter printer(List<String> headings, PrintWriter out) throws IOException {
        return switch (this) {
            case TABLE -> new TablePrinter(headings, out);
            case CSV -> new CsvPrinter(headings, out);
            case JSON -> JsonPrinter.array(headings, out);
            case JSONL -> JsonPrinter.lines(headings, out);
            default -> throw new IllegalStateException(this + " is exported");
        };
    }
}
