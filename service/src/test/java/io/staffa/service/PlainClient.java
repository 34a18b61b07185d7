package io.staffa.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Speaks the protocol by itself. Errors and statuses come back with their mark, as in "-ERR" and "+OK". */
final class PlainClient implements AutoCloseable {
    final Socket socket;
    private final InputStream in;

    PlainClient(Socket socket) throws IOException {
        this.socket = socket;
        this.in = new BufferedInputStream(socket.getInputStream());
        socket.setSoTimeout(30_000);
    }

    static byte[] encode(List<String> words) {
        return words.stream()
                .map(word -> "$" + word.getBytes(UTF_8).length + "\r\n" + word + "\r\n")
                .collect(Collectors.joining("", "*" + words.size() + "\r\n", ""))
                .getBytes(UTF_8);
    }

    /** Asks words that are parted by spaces. */
    Object ask(String line) throws IOException {
        return ask(List.of(line.split(" ", -1)));
    }

    Object ask(List<String> words) throws IOException {
        send(encode(words));
        return read();
    }

    List<?> list(String line) throws IOException {
        Object reply = ask(line);
        assertThat(reply).as(line).isInstanceOf(List.class);
        return (List<?>) reply;
    }

    void send(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    Object read() throws IOException {
        return read(in);
    }

    static Object read(InputStream in) throws IOException {
        int mark = in.read();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\r'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            bytes.write(next);
        }
        assertThat(in.read()).isEqualTo('\n');
        String line = bytes.toString(UTF_8);
        return switch (mark) {
            case '+', '-' -> (char) mark + line;
            case ':' -> Long.valueOf(line);
            case ',' -> Double.valueOf(line);
            case '_' -> null;
            case '$' -> line.equals("-1") ? null : text(in, Integer.parseInt(line));
            case '*', '~', '>', '%' ->
                line.equals("-1") ? null : items(in, Integer.parseInt(line) * (mark == '%' ? 2 : 1));
            default -> throw new IOException("No reply starts with " + mark);
        };
    }

    private static String text(InputStream in, int length) throws IOException {
        String text = new String(in.readNBytes(length), UTF_8);
        assertThat(in.readNBytes(2)).containsExactly('\r', '\n');
        return text;
    }

    private static List<Object> items(InputStream in, int count) throws IOException {
        List<Object> items = new ArrayList<>();
        while (items.size() < count) {
            items.add(read(in));
        }
        return items;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
