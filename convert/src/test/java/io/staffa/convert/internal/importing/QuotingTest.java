package io.staffa.convert.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Rows of a word and a number, right below the header and far from it. A slash stands for a line end, a colon for the
 * separator, and a tilde for a backslash.
 */
class QuotingTest {
    private static final int[] ROWS_ABOVE = {0, 40_000};

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        tab => "Old" Town:1/"Heroes":2/b:3 => ["Old" Town, "Heroes", b]
        tab => "Tides:1/b:2 => ["Tides, b]
        | => ":1/5":2/":3 => [", 5", "]
        ctrl-a => "Old" Town:1 => ["Old" Town]
        , => "Old" Town:1 => ["Old" Town]
        tab => "a/b":1/"c""d":2 => [a/b, c"d]
        , => "a:1/b":2 => [a:1/b]
        , => "a ~"big~" oak":1/"~~:":2/c~~:3 => [a "big" oak, ~:, c~~]
        tab => "5~"":1/"~"a~"":2 => [5", "a"]
        , => "C~dir~":1 => [C~dir~]
        tab => "~~host~dir":1 => [~~host~dir]
        , => "a:~~b":1 => [a:~~b]
        """)
    void theOneReadingThatParsesIsTaken(String separator, String rows, String expected) throws IOException {
        for (int above : ROWS_ABOVE) {
            assertThat(words(file("in.csv", separator, above, rows), above)).isEqualTo(spell(expected, separator));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        tab => "Tides:1/b:2/12":3 => quote=none => ["Tides, b, 12"]
        tab => "Tides:1/12":3 => quote=" => [Tides:1/12]
        ; => ":1/":2 => quote=none => [", "]
        , => 7":1/":2/":3 => quote=none => [7", ", "]
        tab => "Heroes":1/12" mix:2 => quote=none => ["Heroes", 12" mix]
        ctrl-a => "Heroes":1 => quote=none => ["Heroes"]
        tab => "a:~~b":1 => escape=~ => [a:~b]
        tab => "a:~~b":1 => escape=" => [a:~~b]
        """)
    void twoReadingsNeedTheOption(String separator, String rows, String option, String expected) throws IOException {
        for (int above : ROWS_ABOVE) {
            Path file = file("in.csv", separator, above, rows);
            assertThatThrownBy(() -> Imported.of(file)).hasMessageContainingAll("two ways", option.split("=", 2)[0]);
            assertThat(words(file, above, option.replace('~', '\\'))).isEqualTo(spell(expected, separator));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        , => "a:1/b:2
        ; => "a":1/"b" c:2
        tab => "a":1/"5" nail":2
        """)
    void aQuotedFileWithAFaultIsRefused(String separator, String rows) throws IOException {
        Path file = file("in.csv", separator, 0, rows);
        assertThatThrownBy(() -> Imported.of(file)).hasMessageContaining("Importer.quote none");
    }

    @Test
    void sparksFilesShareOneQuoting() throws IOException {
        Path doubtful = file("part-0.csv", ",", 0, "\"a:~~b\":1");
        assertThatThrownBy(() -> Imported.of(doubtful)).hasMessageContainingAll("line 2", "Importer.escape");
        assertThat(Imported.of(List.of(doubtful, file("part-1.csv", ",", 0, "\"5~\"\":2")))
                        .column(0))
                .containsExactly("a,\\b", "5\"");
    }

    @Test
    void quotesInTheFirstRowDoNotHideTheSeparator() throws IOException {
        Path file = Files.writeString(folder.resolve("in"), "1\t\"Old\" Town\n2\tQuay\n");
        assertThat(Imported.of(file, "noHeader").column(1)).containsExactly("\"Old\" Town", "Quay");
    }

    @Test
    void anyCharactersMayQuoteAndEscape() throws IOException {
        assertThat(words(file("in.csv", ",", 0, "'it''s:':1/\"b:2"), 0, "quote='"))
                .isEqualTo("[it's,, \"b]");
        assertThat(words(file("in.csv", ",", 0, "|a^|^^|:1"), 0, "quote=|", "escape=^"))
                .isEqualTo("[a|^]");
    }

    private static String words(Path file, int above, String... options) {
        List<Object> words = Imported.of(file, options).column(0);
        return words.subList(above, words.size()).toString();
    }

    private Path file(String name, String separator, int above, String rows) throws IOException {
        return Files.writeString(folder.resolve(name), spell("w:n/" + "x:0/".repeat(above) + rows + "/", separator));
    }

    private static String spell(String text, String separator) {
        return text.replace('/', '\n')
                .replace('~', '\\')
                .replace(":", separator.replace("tab", "\t").replace("ctrl-a", "\001"));
    }
}
