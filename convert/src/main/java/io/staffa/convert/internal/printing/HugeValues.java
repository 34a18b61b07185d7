package io.staffa.convert.internal.printing;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Makes printers that hand their text to a stream in pieces, as it can be many times a value's size. Not thread-safe. */
final class HugeValues {
    private static final int PIECE_BYTES = 64 << 10;

    private interface Speller {
        void spell(byte[] data, int from, int to, ByteWriter text);
    }

    private final OutputStream out;

    /** Whether the text lies in a CSV cell's quotes, and so has its own doubled. */
    private boolean inQuotes;

    HugeValues(OutputStream out) {
        this.out = out;
    }

    /** Wraps the printer of a JSON value. */
    ValuePrinter json(ValuePrinter whole) {
        return (values, row, text) -> {
            if (values instanceof BytesVector bytes && isLarge(bytes, row)) {
                text.writeByte('"');
                spell(bytes, row, bytes.type().kind() == TypeKind.STRING ? JsonValues::escape : BareValues::hex, text);
                text.writeByte('"');
            } else {
                whole.print(values, row, text);
            }
            drainIfFull(text);
        };
    }

    /** As {@link CsvCells#of}. */
    ValuePrinter cell(DataType type, boolean startsLine) {
        ValuePrinter small = CsvCells.of(type, startsLine);
        ValuePrinter large = switch (type.kind()) {
            case STRING -> string(startsLine);
            case BINARY -> (values, row, text) -> spell((BytesVector) values, row, BareValues::hex, text);
            // So much JSON has a comma or a quote.
            case ARRAY, MAP, STRUCT -> quoted(JsonValues.of(type, this::json));
            default -> small;
        };
        return (values, row, text) -> {
            (isLarge(values, row) ? large : small).print(values, row, text);
            drainIfFull(text);
        };
    }

    /** Writes the text, and empties it. */
    void drain(ByteWriter text) {
        if (inQuotes) {
            CsvCells.quoteFrom(0, text);
        }
        int edge = inQuotes ? 1 : 0;
        try {
            out.write(text.array(), edge, text.size() - 2 * edge);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
        text.truncate(0);
    }

    private void drainIfFull(ByteWriter text) {
        if (text.size() >= PIECE_BYTES) {
            drain(text);
        }
    }

    private ValuePrinter string(boolean startsLine) {
        Speller copy = (data, from, to, text) -> text.writeBytes(data, from, to - from);
        ValuePrinter bare = (values, row, text) -> spell((BytesVector) values, row, copy, text);
        ValuePrinter quoted = quoted(bare);
        return (values, row, text) -> {
            BytesVector bytes = (BytesVector) values;
            int start = bytes.starts()[row];
            boolean needsQuotes = CsvCells.needsQuotes(bytes.data(), start, start + bytes.lengths()[row], startsLine);
            (needsQuotes ? quoted : bare).print(values, row, text);
        };
    }

    private ValuePrinter quoted(ValuePrinter bare) {
        return (values, row, text) -> {
            text.writeByte('"');
            drain(text);
            inQuotes = true;
            bare.print(values, row, text);
            drain(text);
            inQuotes = false;
            text.writeByte('"');
        };
    }

    /** Each byte is spelled on its own, so a piece may end inside a character. */
    private void spell(BytesVector values, int row, Speller speller, ByteWriter text) {
        int end = values.starts()[row] + values.lengths()[row];
        for (int from = values.starts()[row], to; from < end; from = to) {
            to = from + Math.min(PIECE_BYTES, end - from);
            speller.spell(values.data(), from, to, text);
            drain(text);
        }
    }

    private static boolean isLarge(ColumnVector values, int row) {
        return values.sizeInBytes(row, 1) > PIECE_BYTES;
    }
}
