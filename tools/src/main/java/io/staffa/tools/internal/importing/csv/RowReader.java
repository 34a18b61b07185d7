package io.staffa.tools.internal.importing.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.source.Messages;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One pass over a file's rows, blank ones included. */
final class RowReader implements AutoCloseable {
    /** Quoting that is wrong, at least with this separator. */
    static final class QuotingException extends StaffaException {
        private static final long serialVersionUID = 1L;

        QuotingException(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    private final Path file;
    private final Charset encoding;
    private final SeekableByteChannel channel;
    private final CsvRow row;
    private final CsvReader<CsvRow> parser;
    private final Iterator<CsvRow> rows;
    private int linesToSkip;

    RowReader(Path file, Charset encoding, char separator, int linesToSkip) {
        this.file = file;
        this.encoding = encoding;
        this.linesToSkip = linesToSkip;
        try {
            channel = Files.newByteChannel(file);
        } catch (IOException e) {
            throw Messages.cannotRead(file, e);
        }
        row = new CsvRow(file);
        parser = CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(true)
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .maxBufferSize(CsvRow.MAX_CHARACTERS)
                .build(row, new MarkedText(Channels.newInputStream(channel), encoding));
        rows = parser.iterator();
    }

    /** Returns the next row, valid until the next call, or null at the end. */
    @Nullable
    CsvRow next() {
        try {
            if (linesToSkip > 0) {
                skipLines();
            }
            if (!rows.hasNext()) {
                return null;
            }
            rows.next();
        } catch (UncheckedIOException e) {
            throw failure(Objects.requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            throw failure(e);
        }
        if (!row.holdsEndMark()) {
            return row;
        }
        if (row.size() > 1 || row.cell(0).length() > 1) {
            throw new QuotingException(row.describe() + ": a quote is never closed. The file may be cut short", null);
        }
        return null;
    }

    long bytesRead() {
        try {
            return channel.position();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            parser.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void skipLines() {
        try {
            parser.skipLines(linesToSkip);
            linesToSkip = 0;
        } catch (CsvParseException e) {
            throw new StaffaException(file + " has fewer lines than --skip-lines " + linesToSkip, e);
        }
    }

    private StaffaException failure(CsvParseException thrown) {
        Throwable cause = thrown.getCause() == null ? thrown : thrown.getCause();
        if (cause instanceof StaffaException known) {
            return known;
        }
        if (String.valueOf(cause.getMessage()).contains("maximum buffer size")) {
            return row.tooLong();
        }
        return new QuotingException(
                row.describe() + ", cell " + (row.size() + 1) + ": text follows a closing quote."
                        + " Inside quotes, a quote is written twice, as in \"5\"\" nail\"",
                thrown);
    }

    private StaffaException failure(IOException cause) {
        if (!(cause instanceof CharacterCodingException)) {
            return Messages.cannotRead(file, cause);
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return notText(file + ", line " + MarkedText.undecodableLine(bytes, encoding), encoding);
        } catch (IOException e) {
            return Messages.cannotRead(file, e);
        }
    }

    static StaffaException notText(String place, Charset encoding) {
        return new StaffaException(place + ": the bytes are not " + encoding
                + " text. Name the file's encoding, as in --encoding windows-1252 or --encoding UTF-16");
    }
}
