package io.staffa.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each Java block of the README and docs as a program. A page's blocks run in order in one folder, and a text
 * block right after one is its expected output.
 */
class DocumentedExamplesTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern EXAMPLE = Pattern.compile(
            "^ *```java *\\n(?<source>.*?)^ *``` *$(?:\\s*^ *```text *\\n(?<output>.*?)^ *``` *$)?",
            Pattern.MULTILINE | Pattern.DOTALL);

    @TempDir
    Path workingFolder;

    @TempDir
    Path scratch;

    static Stream<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(top.filter(file -> file.endsWith("README.md")), docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    // The spark module runs these, as it has Spark.
                    .filter(file -> !file.endsWith("spark.md"))
                    // The service module runs this one, as it needs a cluster.
                    .filter(file -> !file.endsWith("cluster.md"))
                    .sorted()
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesRun(Path page) throws IOException, InterruptedException {
        runExamples(Files.readString(page));
    }

    @Test
    void aWrongOutputIsNoticed() {
        String page = """
                ```java
                public class Sum {
                    public static void main(String[] arguments) {
                        System.out.println(1 + 1);
                    }
                }
                ```

                ```text
                3
                ```
                """;
        assertThatThrownBy(() -> runExamples(page)).hasMessageContainingAll("expected:", "\"3", "\"2");
    }

    private void runExamples(String page) throws IOException, InterruptedException {
        Matcher example = EXAMPLE.matcher(page.replace("\r\n", "\n"));
        while (example.find()) {
            String printed = run(example.group("source"));
            if (example.group("output") != null) {
                assertThat(printed).as(example.group("source")).isEqualTo(example.group("output"));
            }
        }
    }

    /** The JDK's source launcher compiles the file and runs its first class, whatever its name. */
    private String run(String source) throws IOException, InterruptedException {
        Path out = scratch.resolve("out");
        Path err = scratch.resolve("err");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "--add-opens=java.base/java.nio=ALL-UNNAMED",
                        "-Dfile.encoding=UTF-8",
                        "-Dstdout.encoding=UTF-8",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Files.writeString(scratch.resolve("Example.java"), source)
                                .toString())
                .directory(workingFolder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).as(source).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue())
                .as("%s%n%s", source, Files.readString(err))
                .isZero();
        return Files.readString(out);
    }
}
