package io.staffa.service.internal.resp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts one connection's bytes into requests. It keeps what it has of one, so a request that trickles in is parsed once. */
public final class RequestParser {
    public static final int MOST_BYTES = 256 << 10;
    public static final int MOST_ARGUMENTS = 16 << 10;

    /** Enough to give the password, and too little for strangers to fill the heap. */
    private static final int MOST_BYTES_OF_STRANGER = 16 << 10;

    private static final int MOST_ARGUMENTS_OF_STRANGER = 256;
    private static final Pattern SPACE = Pattern.compile("\\s+");
    private static final int MOST_HEADER_BYTES = 16;
    private static final int MOST_INLINE_BYTES = 4 << 10;
    private static final int INCOMPLETE = -1;

    private List<byte[]> arguments = new ArrayList<>();
    private int argumentsLeft;
    private int nextLength = INCOMPLETE;
    private int bytes;
    private boolean isAuthenticated;

    /**
     * Returns the next request, or null if the bytes end first. A blank line gives one of no words, so that the caller can
     * stop between any two.
     *
     * @throws Refusal if they are no request, after which no more of them can be understood
     */
    public @Nullable List<byte[]> next(ByteBuf in, boolean isAuthenticated) {
        this.isAuthenticated = isAuthenticated;
        if (argumentsLeft == 0) {
            if (!in.isReadable()) {
                return null;
            }
            if (in.getByte(in.readerIndex()) != '*') {
                return inline(in);
            }
            int count = header(in, '*', mostArguments(), "arguments");
            if (count == INCOMPLETE) {
                return null;
            }
            argumentsLeft = count;
            bytes = 0;
        }
        for (; argumentsLeft > 0; argumentsLeft--) {
            if (!takeArgument(in)) {
                return null;
            }
        }
        List<byte[]> request = arguments;
        arguments = new ArrayList<>();
        return request;
    }

    private int mostArguments() {
        return isAuthenticated ? MOST_ARGUMENTS : MOST_ARGUMENTS_OF_STRANGER;
    }

    private int mostBytes() {
        return isAuthenticated ? MOST_BYTES : MOST_BYTES_OF_STRANGER;
    }

    private boolean takeArgument(ByteBuf in) {
        if (nextLength == INCOMPLETE) {
            nextLength = header(in, '$', mostBytes() - bytes, "bytes");
        }
        if (nextLength == INCOMPLETE || in.readableBytes() < nextLength + 2) {
            return false;
        }
        byte[] argument = new byte[nextLength];
        in.readBytes(argument);
        if (in.readByte() != '\r' || in.readByte() != '\n') {
            throw fault("an argument is longer than it says");
        }
        arguments.add(argument);
        bytes += nextLength;
        nextLength = INCOMPLETE;
        return true;
    }

    private int header(ByteBuf in, char mark, int most, String unit) {
        int length = lineLength(in, MOST_HEADER_BYTES);
        if (length == INCOMPLETE) {
            return INCOMPLETE;
        }
        if (length < 3 || in.readByte() != mark) {
            throw fault("expected '" + mark + "' and a number");
        }
        long number = 0;
        for (int i = 2; i < length; i++) {
            int digit = in.readByte() - '0';
            if (digit < 0 || digit > 9) {
                throw fault("expected a number after '" + mark + "'");
            }
            number = 10 * number + digit;
        }
        if (in.readByte() != '\r') {
            throw fault("a line must end in CR LF");
        }
        in.skipBytes(1);
        if (number > most) {
            throw fault("too many " + unit + ". A request has at most " + mostArguments() + " arguments and "
                    + mostBytes() + " bytes" + (isAuthenticated ? "" : " before AUTH"));
        }
        return (int) number;
    }

    /** Takes a line of plain words, as a person or a health check types them. */
    private static @Nullable List<byte[]> inline(ByteBuf in) {
        int length = lineLength(in, MOST_INLINE_BYTES);
        if (length == INCOMPLETE) {
            return null;
        }
        String line = in.readCharSequence(length + 1, UTF_8).toString();
        if (line.contains("\"") || line.contains("'")) {
            throw fault("a line of words takes no quotes. Use a Redis client");
        }
        return SPACE.splitAsStream(line)
                .filter(word -> !word.isEmpty())
                .map(word -> word.getBytes(UTF_8))
                .toList();
    }

    private static int lineLength(ByteBuf in, int most) {
        int length = in.bytesBefore(Math.min(most, in.readableBytes()), (byte) '\n');
        if (length < 0 && in.readableBytes() >= most) {
            throw fault("a line is too long");
        }
        return length < 0 ? INCOMPLETE : length;
    }

    private static Refusal fault(String why) {
        return new Refusal("ERR Protocol error: " + why);
    }
}
