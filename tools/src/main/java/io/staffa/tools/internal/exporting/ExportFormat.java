package io.staffa.tools.internal.exporting;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.reader.Result;
import io.staffa.tools.internal.exporting.arrow.ArrowExport;
import io.staffa.tools.internal.exporting.geojson.GeoJsonExport;
import io.staffa.tools.internal.exporting.parquet.ParquetExport;
import io.staffa.tools.internal.output.OutputColumn;
import io.staffa.tools.internal.output.OutputFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The formats to export to. Each is named as its files end. */
enum ExportFormat {
    CSV,
    JSONL,
    PARQUET,
    ARROW,
    GEOJSON;

    static Optional<ExportFormat> ofFile(String name) {
        return Arrays.stream(values())
                .filter(format -> name.toLowerCase(Locale.ROOT).endsWith(format.ending()))
                .findFirst();
    }

    static String endings() {
        return Arrays.stream(values()).map(ExportFormat::ending).collect(Collectors.joining(", "));
    }

    /** Streams the rest of a result, and leaves the stream open. The metadata is that of the rows' files. */
    void write(Result rows, Supplier<Map<String, String>> metadata, OutputStream out) throws IOException {
        switch (this) {
            case CSV -> print(OutputFormat.CSV, rows, out);
            case PARQUET -> ParquetExport.write(rows, metadata, out);
            case JSONL -> print(OutputFormat.JSONL, rows, out);
            case ARROW -> ArrowExport.write(rows, out);
            case GEOJSON -> GeoJsonExport.write(rows, out);
        }
    }

    private String ending() {
        return "." + name().toLowerCase(Locale.ROOT);
    }

    private static void print(OutputFormat format, Result rows, OutputStream out) throws IOException {
        // A storage's failures are unchecked, so this writer does not swallow them.
        PrintWriter text = new PrintWriter(out, false, UTF_8);
        format.print(rows, OutputColumn.allOf(rows.schema()), text);
        text.flush();
    }
}
