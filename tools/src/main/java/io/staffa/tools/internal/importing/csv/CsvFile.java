package io.staffa.tools.internal.importing.csv;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.source.ColumnNames;
import io.staffa.tools.internal.importing.source.Messages;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** One file's table, whose rows can be read again and again. */
final class CsvFile {
    private static final int ROWS_PER_REPORT = 4096;

    /** What a pass over the rows found. */
    record Pass(long rows, List<String> notes) {}

    final Path path;
    final Layout layout;
    /** The columns in the file's order, as text. */
    final Schema columns;

    private final CsvOptions options;

    CsvFile(Path path, CsvOptions options) {
        this.path = path;
        this.options = options;
        this.layout = Layout.detect(path, options);
        List<String> header = layout.header();
        this.columns = ColumnNames.schemaOf(
                path,
                IntStream.range(0, header.size())
                        .mapToObj(i -> Field.of(ColumnNames.orNumbered(header.get(i), i), DataType.STRING))
                        .toList());
    }

    /** Returns where each of these columns is in a row. */
    int[] positionsOf(Schema wanted) {
        return wanted.names().stream().mapToInt(columns::positionOf).toArray();
    }

    /** Passes on each row of data, and now and then how many bytes have been read. */
    Pass forEachRow(Consumer<CsvRow> action, LongConsumer bytesRead) {
        long rows = 0;
        long blankRows = 0;
        long totalLine = 0;
        try (RowReader reader = new RowReader(path, options.encoding, layout.separator(), layout.linesAbove())) {
            if (!options.noHeader) {
                reader.next();
            }
            for (CsvRow row = reader.next(); row != null; row = reader.next()) {
                if (!row.isBlank()) {
                    requireWidth(row);
                } else if (!options.keepEmptyRows || (row.size() <= 1 && columns.size() > 1)) {
                    blankRows++;
                    continue;
                }
                totalLine = row.cell(0).is("total") ? row.line() : 0;
                action.accept(row);
                if (++rows % ROWS_PER_REPORT == 0) {
                    bytesRead.accept(reader.bytesRead());
                }
            }
        }
        return new Pass(rows, notes(blankRows, totalLine));
    }

    private void requireWidth(CsvRow row) {
        if (row.size() != columns.size()) {
            String fault = row.size() < columns.size()
                    ? "it ends before column \"" + columns.field(row.size()).name() + "\""
                    : "it goes on after column \""
                            + columns.field(columns.size() - 1).name() + "\"";
            throw new StaffaException(row.describe() + ": "
                    + Messages.show(String.join(String.valueOf(layout.separator()), row.texts())) + " has "
                    + Messages.count(row.size(), "cell") + ", not " + columns.size() + ": " + fault
                    + ". Correct the row, or give --separator or --skip-lines if line " + (layout.linesAbove() + 1)
                    + " was misread as the start of the table");
        }
    }

    private List<String> notes(long blankRows, long totalLine) {
        List<String> notes = new ArrayList<>();
        if (layout.linesAbove() > 0 && options.skipLines == null) {
            notes.add(path + ": skipped " + Messages.count(layout.linesAbove(), "line") + " above the header");
        }
        if (blankRows > 0) {
            notes.add(path + ": skipped " + Messages.count(blankRows, "empty row")
                    + (options.keepEmptyRows ? "" : ". --keep-empty-rows keeps rows of only empty cells"));
        }
        if (totalLine > 0) {
            notes.add(path + ", line " + totalLine + ": the last row starts with 'Total', and is imported as data."
                    + " If it sums the others, remove it");
        }
        return notes;
    }
}
