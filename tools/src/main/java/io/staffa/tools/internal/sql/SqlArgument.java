package io.staffa.tools.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.StaffaException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** SQL that is given as an argument or, since the system limits those to far less than a long IN list, on stdin. */
public final class SqlArgument {
    private static final int MAX_BYTES = 64 << 20;

    private SqlArgument() {}

    public static String read(String argument) {
        if (!argument.equals("-")) {
            return argument;
        }
        try {
            byte[] text = System.in.readNBytes(MAX_BYTES + 1);
            if (text.length > MAX_BYTES) {
                throw new StaffaException("The SQL on stdin is over the limit of 64 MiB");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(text)).toString();
        } catch (CharacterCodingException e) {
            throw new StaffaException("The SQL on stdin is not UTF-8. Save it as that", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
