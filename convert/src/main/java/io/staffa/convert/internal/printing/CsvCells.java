package io.staffa.convert.internal.printing;

import static io.staffa.convert.internal.importing.text.ByteSearch.repeated;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.convert.internal.importing.text.ByteSearch;
import io.staffa.convert.internal.importing.text.NullMarkers;
import io.staffa.format.BytesVector;
import io.staffa.format.DataType;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Bytes;
import java.util.Arrays;

/**
 * Prints CSV's cells. It quotes the text that importing would otherwise read as NULL, trim, split at any separator, or
 * take for a comment.
 */
final class CsvCells {
    private static final String SPECIAL = "\",;|\t\n\r\001";
    private static final byte[][] NULL_MARKERS = NullMarkers.USUAL.texts().stream()
            .map(marker -> marker.getBytes(UTF_8))
            .toArray(byte[][]::new);
    private static final int LONGEST_MARKER =
            Arrays.stream(NULL_MARKERS).mapToInt(marker -> marker.length).max().orElse(0);

    private CsvCells() {}

    static ValuePrinter of(DataType type, boolean startsLine) {
        TypeKind kind = type.kind();
        if (kind == TypeKind.STRING) {
            return (values, row, out) -> {
                BytesVector text = (BytesVector) values;
                print(text.data(), text.starts()[row], text.lengths()[row], startsLine, out);
            };
        }
        ValuePrinter bare = kind.isList() || kind == TypeKind.STRUCT ? JsonValues.of(type) : BareValues.of(type);
        if (!kind.isNested() && kind != TypeKind.BINARY) {
            return bare;
        }
        return (values, row, out) -> {
            int start = out.size();
            bare.print(values, row, out);
            if (needsQuotes(out.array(), start, out.size(), startsLine)) {
                quoteFrom(start, out);
            }
        };
    }

    static void print(byte[] text, int start, int length, boolean startsLine, ByteWriter out) {
        int at = out.allocate(length);
        Bytes.copy(text, start, out.array(), at, length);
        if (needsQuotes(text, start, start + length, startsLine)) {
            quoteFrom(at, out);
        }
    }

    static boolean needsQuotes(byte[] text, int start, int end, boolean startsLine) {
        return start == end
                || (startsLine && text[start] == '#')
                || hasSpecial(text, start, end)
                || ((text[start] <= ' ' || text[end - 1] <= ' ') && wouldBeTrimmed(text, start, end))
                || (end - start <= LONGEST_MARKER && isNullMarker(text, start, end));
    }

    private static boolean hasSpecial(byte[] text, int start, int end) {
        for (int at = start; at < end; at += Long.BYTES) {
            long word = ByteSearch.padded(text, at, end);
            long tests = ByteSearch.below(word, '\016')
                    | ByteSearch.equal(word, repeated('"'))
                    | ByteSearch.equal(word, repeated(','))
                    | ByteSearch.equal(word, repeated(';'))
                    | ByteSearch.equal(word, repeated('|'));
            for (int i = 0; tests != 0 && i < Long.BYTES; i++) {
                if (SPECIAL.indexOf((int) (word >>> (i * Byte.SIZE)) & 0xFF) >= 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean wouldBeTrimmed(byte[] text, int start, int end) {
        int last = end - 1;
        while (last > start && (text[last] & 0xC0) == 0x80) {
            last--;
        }
        return isTrimmed(text, start, end) || isTrimmed(text, last, end);
    }

    /** No character of four bytes is a space. */
    private static boolean isTrimmed(byte[] text, int at, int end) {
        int c = text[at];
        if ((c & 0xE0) == 0xC0 && at + 1 < end) {
            c = (c & 0x1F) << 6 | (text[at + 1] & 0x3F);
        } else if ((c & 0xF0) == 0xE0 && at + 2 < end) {
            c = (c & 0x0F) << 12 | (text[at + 1] & 0x3F) << 6 | (text[at + 2] & 0x3F);
        }
        return c >= 0 && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xFEFF);
    }

    private static boolean isNullMarker(byte[] text, int start, int end) {
        for (byte[] marker : NULL_MARKERS) {
            if (marker[0] == text[start] && Arrays.equals(marker, 0, marker.length, text, start, end)) {
                return true;
            }
        }
        return false;
    }

    /** Quotes the end of the output where it lies, working backwards. */
    static void quoteFrom(int start, ByteWriter out) {
        int end = out.size();
        int quotes = 0;
        byte[] text = out.array();
        for (int at = start; at < end; at++) {
            quotes += text[at] == '"' ? 1 : 0;
        }
        out.allocate(quotes + 2);
        text = out.array();
        text[end + quotes + 1] = '"';
        while (quotes > 0) {
            byte moved = text[--end];
            text[end + quotes + 1] = moved;
            if (moved == '"') {
                text[end + quotes--] = '"';
            }
        }
        System.arraycopy(text, start, text, start + 1, end - start);
        text[start] = '"';
    }
}
