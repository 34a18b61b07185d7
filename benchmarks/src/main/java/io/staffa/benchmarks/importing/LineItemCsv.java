package io.staffa.benchmarks.importing;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.StringJoiner;

/** Writes lineitem as CSV with a header, quoting only the text that needs it. */
final class LineItemCsv {
    private LineItemCsv() {}

    static void write(LineItems data, Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(String.join(",", Column.names(Column.ALL)) + "\n");
            for (int row = 0; row < data.rowCount(); row++) {
                StringJoiner line = new StringJoiner(",", "", "\n");
                for (Column column : Column.ALL) {
                    line.add(cell(data, column, row));
                }
                out.write(line.toString());
            }
        }
    }

    private static String cell(LineItems data, Column column, int row) {
        return switch (column.type()) {
            case INT64, INT32 -> Long.toString(data.numbers(column)[row]);
            case DECIMAL -> BigDecimal.valueOf(data.numbers(column)[row], 2).toPlainString();
            case DATE -> LocalDate.ofEpochDay(data.numbers(column)[row]).toString();
            case STRING -> quoted(data.strings(column).text(row));
        };
    }

    /** TPC-H text holds no quotes and no line ends. */
    private static String quoted(String text) {
        return text.contains(",") || text.startsWith(" ") || text.endsWith(" ") ? '"' + text + '"' : text;
    }
}
