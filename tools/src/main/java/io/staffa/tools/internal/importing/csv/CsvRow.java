package io.staffa.tools.internal.importing.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.text.Cell;
import io.staffa.tools.internal.importing.text.Place;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The row that the parser is at. Its cells lie in one buffer, so that reading them makes no strings. */
final class CsvRow extends CsvCallbackHandler<CsvRow> implements Place {
    static final int MAX_CHARACTERS = 1 << 24;
    static final int MAX_CELLS = 1 << 16;

    private final Path file;
    private final Cell cell = new Cell();
    private char[] chars = new char[1024];
    private int[] bounds = new int[64];
    private boolean[] quoted = new boolean[64];
    private int size;
    private long line;

    CsvRow(Path file) {
        this.file = file;
    }

    int size() {
        return size;
    }

    /** Returns the line on which the row starts. */
    long line() {
        return line;
    }

    int characters() {
        return bounds[size] + size;
    }

    /** Returns a view that is valid until the next call. Past the last cell, it is NULL. */
    Cell cell(int position) {
        if (position >= size) {
            return cell.viewBare(chars, 0, 0);
        }
        return quoted[position]
                ? cell.viewQuoted(chars, bounds[position], bounds[position + 1])
                : cell.viewBare(chars, bounds[position], bounds[position + 1]);
    }

    List<String> texts() {
        return IntStream.range(0, size).mapToObj(i -> cell(i).toString()).toList();
    }

    /** Returns whether every cell is NULL. */
    boolean isBlank() {
        int position = 0;
        while (position < size && cell(position).isNull()) {
            position++;
        }
        return position == size;
    }

    boolean holdsEndMark() {
        return bounds[size] > 0 && chars[bounds[size] - 1] == MarkedText.END;
    }

    @Override
    public String describe() {
        return file + ", line " + line;
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine;
        size = 0;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean inQuotes) {
        int start = bounds[size];
        if (length > chars.length - start || size + 1 == bounds.length || size == MAX_CELLS) {
            grow(start + length);
        }
        System.arraycopy(buffer, offset, chars, start, length);
        quoted[size] = inQuotes;
        bounds[++size] = start + length;
    }

    private void grow(int characters) {
        if (characters > MAX_CHARACTERS || size == MAX_CELLS) {
            throw tooLong();
        }
        if (characters > chars.length) {
            chars = Arrays.copyOf(chars, Math.min(MAX_CHARACTERS, 2 * characters));
        }
        bounds = Arrays.copyOf(bounds, Math.max(bounds.length, 2 * (size + 1)));
        quoted = Arrays.copyOf(quoted, bounds.length);
    }

    StaffaException tooLong() {
        return new StaffaException(describe() + ": the row has over " + MAX_CHARACTERS + " characters or " + MAX_CELLS
                + " cells. Look for a quote that is never closed");
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        throw new IllegalStateException("The parser is not asked for comments");
    }

    @Override
    protected void setEmpty() {
        size = 0;
    }

    @Override
    protected RecordType getRecordType() {
        return size == 0 ? RecordType.EMPTY : RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return size;
    }

    @Override
    protected CsvRow buildRecord() {
        return this;
    }
}
