package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static io.staffa.tools.SampleFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code inspect} prints of chunks and of nested columns. */
class InspectTest {
    private static final WriterOptions INVERTED = WriterOptions.defaults().index("inverted:v");

    @TempDir
    Path folder;

    @Test
    void printsTheRunsOfAnInvertedIndex() {
        assertThat(staffa("inspect", column(INVERTED, "b", "b", "a", "a", "b", "b"), "--chunk", "V")
                        .output())
                .contains("\nd = (a,2) (b,4)\nr = (2,2) (0,2) (4,2)\n");
    }

    @Test
    void putsNullLastAndEscapesControlCharacters() {
        Path file = column(INVERTED, null, null, "\u001b[2J", "z\n");
        assertThat(staffa("inspect", file, "--chunk", "v").output())
                .contains("d = (\\u001b[2J,1) (z\\n,1) (NULL,2)\nr = (2,2) (0,2)\n")
                .doesNotContain("\u001b");
        assertThat(staffa("inspect", file, "--chunk", "v", "--json").output())
                .contains("[\"z\\n\",1],[null,2]],\"r\":[[2,2],[0,2]]}");
    }

    @Test
    void printsTheDictionaryOfTheChosenBlocklet() {
        Path file = column(
                WriterOptions.defaults().blockletRows(2048),
                IntStream.range(0, 4096)
                        .mapToObj(i -> "city\t" + (i / 2048 * 3 + i % 3))
                        .toArray());
        assertThat(staffa("inspect", file, "--chunk", "v", "--blocklet", 1).output())
                .contains("\n 0  city\\t3\n 1  city\\t4\n 2  city\\t5\n\n");
        assertThat(staffa("inspect", file, "--chunk", "v", "--blocklet", 2).failure())
                .contains("Give 0 to 1");
        assertThat(staffa("inspect", file, "--chunk", "absent").failure()).contains("absent");
        assertThat(staffa("inspect", folder, "--chunk", "v").failure()).contains("is a folder");
        assertThat(staffa("inspect", file, "--blocklet", 1).usageError()).contains("needs --chunk");
    }

    @Test
    void listsThePartsOfNestedColumns() {
        Path file = nested(WriterOptions.defaults().index("hash:pos.x"));
        assertThat(staffa("inspect", file).output())
                .containsPattern("\ntags +ARRAY +\\d+ +1 +[a-z]")
                .containsPattern("\ntags\\[] +STRING +\\d+ +1 +a +b ")
                .containsPattern("\npos +STRUCT +\\d+ +1 +[a-z]")
                .containsPattern("\npos.x +INT +\\d+ +1 +4 +7 +hash")
                .containsPattern("\nprices\\[].value +INT +\\d+ +0 +5 +5 ");
        assertThat(staffa("inspect", file, "--json").output())
                .containsPattern("\"name\":\"tags\",\"type\":\"ARRAY<STRING>\"")
                .containsPattern("\"name\":\"pos.x\"[^}]*\"min\":4,\"max\":7[^}]*},\"depth\":1}");
        assertThat(staffa("inspect", file, "--chunk", "tags[]").output()).contains("No inverted index");
        assertThat(staffa("inspect", folder).output()).containsPattern("\npos +STRUCT<x INT>\n");
        assertThat(staffa("inspect", folder, "--json").output()).contains("\"type\":\"MAP<STRING, INT>\"");
    }

    @Test
    void claimsNoNullCountForElementsThatAGroupHolds() {
        Path file = nested(WriterOptions.defaults().columnGroup("tags, pos"));
        assertThat(staffa("inspect", file).output()).containsPattern("\ntags\\[] +STRING +\\d+\n");
        assertThat(staffa("inspect", file, "--json").output())
                .containsPattern("\"name\":\"tags\\[]\"[^}]*\"nulls\":null");
        staffa("inspect", file, "--html", folder.resolve("page.html")).output();
    }

    private Path nested(WriterOptions options) {
        return SampleFiles.write(
                folder.resolve("nested.staffa"),
                "tags ARRAY<STRING>, pos STRUCT<x INT>, prices MAP<STRING, INT>",
                options,
                List.of(
                        row(Arrays.asList("b", null, "a"), Map.of("x", 7), Map.of("k", 5)),
                        row(null, null, null),
                        row(List.of(), Map.of("x", 4), Map.of())));
    }

    private Path column(WriterOptions options, Object... values) {
        return SampleFiles.write(
                folder.resolve("column.staffa"),
                "v STRING",
                options,
                Arrays.stream(values).map(value -> new Object[] {value}).toList());
    }
}
