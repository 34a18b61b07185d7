package io.staffa.convert.internal.printing;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.staffa.convert.internal.importing.text.NullMarkers;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints CSV with a header. NULL is an empty cell, and the empty string is {@code ""}. */
public final class CsvPrinter implements RowPrinter {
    /** Quotes the text that importing would otherwise read as NULL, trim, or split at another separator. */
    private static final class Lossless implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            return isTrimmed(value.charAt(0))
                    || isTrimmed(value.charAt(value.length() - 1))
                    || value.indexOf(';') >= 0
                    || value.indexOf('\t') >= 0
                    || value.indexOf('|') >= 0
                    || value.indexOf('\001') >= 0
                    || NullMarkers.USUAL.contains(value);
        }

        private static boolean isTrimmed(char c) {
            return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\ufeff';
        }
    }

    private final CsvWriter csv;

    public CsvPrinter(List<String> headings, Writer out) {
        csv = CsvWriter.builder()
                .quoteStrategy(new Lossless())
                .lineDelimiter(LineDelimiter.LF)
                .build(out);
        csv.writeRecord(headings);
    }

    @Override
    public void print(List<@Nullable Object> values) {
        CsvWriter.CsvWriterRecord record = csv.writeRecord();
        for (Object value : values) {
            record.writeField(value == null ? null : ValueText.of(value));
        }
        record.endRecord();
    }

    @Override
    public void finish() throws IOException {
        csv.flush();
    }
}
