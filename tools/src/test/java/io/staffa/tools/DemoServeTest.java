package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class DemoServeTest {
    @TempDir
    Path folder;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @Test
    void servesTheSearchThatItSuggestsUntilItIsStopped() throws Exception {
        List<String> arguments =
                List.of("demo", folder.resolve("demo").toString(), "--rows", "2000", "--serve", "--port", "0");
        FutureTask<Integer> demo = new FutureTask<>(() -> Main.run(arguments, printed, printed));
        Thread thread = new Thread(demo);
        thread.start();
        try {
            int port = Integer.parseInt(await("Ready for Redis clients on 127.0.0.1:(\\d+)\n", demo));
            assertThat(ask(port, await("redis-cli -p PORT (.*)", demo)))
                    .startsWith("*3\r\n")
                    .contains("'s cafe");
            assertThat(ask(port, "GEOSEARCH districts FROMLONLAT -4.24 55.865 CONTAINING WITHCOLUMNS 1 name"))
                    .startsWith("*1\r\n")
                    .contains("Inner");
            assertThat(ask(port, "EXISTS orders:2000 shops:20000 districts:21")).startsWith(":3\r\n");
            try (InputStream page =
                    URI.create(await("page is at (.*)", demo)).toURL().openStream()) {
                assertThat(new String(page.readAllBytes(), UTF_8)).contains("Try a search");
            }
        } finally {
            thread.interrupt();
        }
        assertThat(demo.get()).isZero();
    }

    @Test
    void refusesAWrongPortBeforeItWritesAnything() {
        Path demo = folder.resolve("demo");
        assertThat(staffa("demo", demo, "--port", 1).usageError()).contains("needs --serve");
        assertThat(staffa("demo", demo, "--serve", "--port", 65_536).usageError())
                .contains("a port must be");
        assertThat(demo).doesNotExist();
    }

    private String await(String pattern, FutureTask<?> demo) throws InterruptedException {
        while (true) {
            Matcher line = Pattern.compile(pattern).matcher(printed.toString(UTF_8));
            if (line.find()) {
                return line.group(1);
            }
            assertThat(demo).as(printed.toString(UTF_8)).isNotDone();
            Thread.sleep(20);
        }
    }

    private static String ask(int port, String command) throws IOException {
        StringBuilder request = new StringBuilder();
        for (String line : List.of(command, "QUIT")) {
            List<String> words = List.of(line.split(" "));
            request.append("*" + words.size() + "\r\n");
            words.forEach(word -> request.append("$" + word.length() + "\r\n" + word + "\r\n"));
        }
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(request.toString().getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
