package io.staffa.service.internal.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** One row in the text format of COPY, which ends each field with a tab or a newline. */
final class CopyLine {
    private final byte[] line;
    private int at;

    /** Takes the bytes over, and unescapes them in place. */
    CopyLine(byte[] line) {
        this.line = line;
    }

    @Nullable
    String next() {
        if (line[at] == '\\' && line[at + 1] == 'N') {
            at += "\\N\t".length();
            return null;
        }
        int start = at;
        int end = at;
        for (byte next = line[at++]; next != '\t' && next != '\n'; next = line[at++]) {
            line[end++] = next == '\\' ? unescaped(line[at++]) : next;
        }
        return new String(line, start, end - start, UTF_8);
    }

    private static byte unescaped(byte letter) {
        return switch (letter) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'v' -> 0x0B;
            default -> letter;
        };
    }
}
