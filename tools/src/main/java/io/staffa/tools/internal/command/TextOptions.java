package io.staffa.tools.internal.command;

import io.staffa.convert.Importer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of an import that say how text is written. */
final class TextOptions {
    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252. Default: UTF-8.")
    @Nullable
    Charset encoding;

    @Option(names = "--date-format", paramLabel = "PATTERN", description = "How dates are written, such as dd/MM/yyyy.")
    @Nullable
    String dateFormat;

    @Option(
            names = "--decimal-mark",
            paramLabel = "point|comma",
            description = "Whether numbers are written as 1,234.5 or 1.234,5.")
    @Nullable
    String decimalMark;

    @Option(names = "--separator", paramLabel = "CHAR", description = "The character between cells, or 'tab'.")
    @Nullable
    String separator;

    @Option(
            names = "--quote",
            paramLabel = "CHAR|none",
            description = "The character around cells, or 'none' if quotes are data.")
    @Nullable
    String quote;

    @Option(
            names = "--escape",
            paramLabel = "CHAR",
            description = "What stands before a quote inside quotes: the quote again, or \\ as Spark writes.")
    @Nullable
    String escape;

    @Option(
            names = "--null",
            paramLabel = "TEXT",
            description = "A cell without quotes that is NULL in any column. Repeatable."
                    + " Default: \\N, and outside text NA, N/A, #N/A and NULL.")
    List<String> nullTexts = new ArrayList<>();

    @Option(names = "--skip-lines", paramLabel = "N", description = "The number of lines above the table.")
    @Nullable
    Integer skipLines;

    @Option(names = "--header", description = "The first row names the columns, even if it looks like data.")
    boolean header;

    @Option(names = "--no-header", description = "The first row is data. Columns are column1, column2 and so on.")
    boolean noHeader;

    @Option(names = "--keep-empty-rows", description = "Keep rows of only empty cells, as NULLs.")
    boolean keepEmptyRows;

    @Option(
            names = "--extra-rows",
            paramLabel = "skip|keep",
            description = "What to do with rows of units, a second header, or totals and notes at the end.")
    @Nullable
    String extraRows;

    void applyTo(Importer importer) {
        Optional.ofNullable(encoding).ifPresent(importer::encoding);
        Optional.ofNullable(dateFormat).ifPresent(importer::dateFormat);
        Optional.ofNullable(decimalMark).ifPresent(importer::decimalMark);
        Optional.ofNullable(separator).ifPresent(importer::separator);
        Optional.ofNullable(quote).ifPresent(importer::quote);
        Optional.ofNullable(escape).ifPresent(importer::escape);
        Optional.ofNullable(skipLines).ifPresent(importer::skipLines);
        Optional.ofNullable(extraRows).ifPresent(importer::extraRows);
        nullTexts.forEach(importer::nullText);
        if (header) {
            importer.header();
        }
        if (noHeader) {
            importer.noHeader();
        }
        if (keepEmptyRows) {
            importer.keepEmptyRows();
        }
    }
}
