package io.staffa.service.internal.resp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.staffa.convert.TextValues;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import io.staffa.format.TypeKind;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The replies that one connection has not sent yet, in the version of the protocol that it speaks. Not thread-safe. */
public final class Reply {
    public static final int MOST_BYTES = 32 << 20;

    private static final int FIRST_BYTES = 256;
    private static final int MOST_KEPT_BYTES = 16 << 10;
    private static final int NUMBER_BYTES = 32;
    private static final int DECIMALS = 4;
    private static final int DECIMAL_UNIT = 10_000;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private byte[] bytes = new byte[FIRST_BYTES];
    private int size;
    private int protocol = 2;

    public int protocol() {
        return protocol;
    }

    public void speak(int version) {
        protocol = version;
    }

    public int size() {
        return size;
    }

    /** Takes back what was written since it had some size. */
    public void rewind(int earlierSize) {
        size = earlierSize;
    }

    /** Returns all that was written, and starts anew. */
    public ByteBuf take(ByteBufAllocator allocator) {
        ByteBuf taken = allocator.ioBuffer(size).writeBytes(bytes, 0, size);
        size = 0;
        bytes = bytes.length > MOST_KEPT_BYTES ? new byte[FIRST_BYTES] : bytes;
        return taken;
    }

    public Reply ok() {
        return status("OK");
    }

    public Reply status(String text) {
        return line('+', text);
    }

    /** The text may quote a client's, so whatever could end the line or steer a terminal becomes a space. */
    public Reply error(String text) {
        return line('-', CONTROL.matcher(text).replaceAll(" "));
    }

    public Reply integer(long number) {
        return header(':', number);
    }

    public Reply array(int count) {
        return header('*', count);
    }

    public Reply map(int pairs) {
        return protocol == 2 ? array(2 * pairs) : header('%', pairs);
    }

    public Reply set(int count) {
        return header(protocol == 2 ? '*' : '~', count);
    }

    /** Starts a message that no request has asked for. */
    public Reply push(int count) {
        return header(protocol == 2 ? '*' : '>', count);
    }

    public Reply nil() {
        return protocol == 2 ? header('$', -1) : line('_', "");
    }

    public Reply nilArray() {
        return protocol == 2 ? array(-1) : nil();
    }

    public Reply text(@Nullable String text) {
        return text == null ? nil() : text(text.getBytes(UTF_8));
    }

    public Reply text(byte[] text) {
        return text(text, 0, text.length);
    }

    public Reply text(byte[] source, int from, int length) {
        header('$', length);
        append(source, from, length);
        return endLine();
    }

    /** Writes a double, which RESP2 has only as text. */
    public Reply floating(double number) {
        String text = TextValues.of(number);
        return protocol == 2 ? text(text) : line(',', text);
    }

    /** Writes a number that is not negative as text with four decimals, as Redis gives distances. */
    public Reply distance(double number) {
        long units = Math.round(number * DECIMAL_UNIT);
        int whole = digitsOf(units / DECIMAL_UNIT);
        header('$', whole + 1L + DECIMALS);
        reserve(NUMBER_BYTES);
        digits(units / DECIMAL_UNIT, whole);
        bytes[size++] = '.';
        digits(units % DECIMAL_UNIT, DECIMALS);
        return endLine();
    }

    /** Writes a value as the text that every Staffa command prints for it. */
    public Reply value(ColumnVector values, int row) {
        TypeKind kind = values.type().kind();
        if (values.isNull(row)) {
            return nil();
        }
        if (kind == TypeKind.STRING && values instanceof BytesVector text) {
            return text(text.data(), text.starts()[row], text.lengths()[row]);
        }
        if ((kind == TypeKind.BIGINT || kind == TypeKind.INT)
                && values instanceof LongVector numbers
                && numbers.longAt(row) >= 0) {
            int count = digitsOf(numbers.longAt(row));
            header('$', count);
            reserve(NUMBER_BYTES);
            digits(numbers.longAt(row), count);
            return endLine();
        }
        return text(TextValues.of(requireNonNull(values.value(row))));
    }

    private Reply header(char mark, long number) {
        if (number < 0) {
            return line(mark, Long.toString(number));
        }
        reserve(NUMBER_BYTES);
        bytes[size++] = (byte) mark;
        digits(number, digitsOf(number));
        return endLine();
    }

    private Reply line(char mark, String text) {
        byte[] line = (mark + text).getBytes(UTF_8);
        append(line, 0, line.length);
        return endLine();
    }

    /** Leaves room for the end of the line. */
    private void append(byte[] source, int from, int length) {
        reserve(length + 2L);
        System.arraycopy(source, from, bytes, size, length);
        size += length;
    }

    private Reply endLine() {
        bytes[size++] = '\r';
        bytes[size++] = '\n';
        return this;
    }

    private static int digitsOf(long number) {
        int count = 1;
        for (long rest = number; rest >= 10; rest /= 10) {
            count++;
        }
        return count;
    }

    private void digits(long number, int count) {
        long rest = number;
        for (int at = size + count - 1; at >= size; at--) {
            bytes[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        size += count;
    }

    private void reserve(long more) {
        if (size + more > bytes.length) {
            if (size + more > MOST_BYTES) {
                throw new Refusal(
                        "ERR the reply would be over " + (MOST_BYTES >> 20) + " MiB. Ask for fewer rows or columns");
            }
            bytes = Arrays.copyOf(bytes, (int) Math.min(MOST_BYTES, 2 * (size + more)));
        }
    }
}
