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

/** Rows that are not data. A slash stands for a line end. */
class ExtraRowsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        id,kg/1,5/2,6/Total,11 => line 4
        id,kg/1,5/2,6//GRAND TOTAL:,11/Source: scales// => line 5
        id,kg/1,5/2,6//Source: scales, => line 5
        id,kg/,kilograms/1,5/2,6 => line 2
        id,kg/-,$/1,5/2,6 => line 2
        id,kg/Nummer,Gewicht/1,5/2,6 => line 2
        """)
    void areLeftOutOnRequestAndNeverGuessed(String text, String line) throws IOException {
        Path file = file(text);
        assertThatThrownBy(() -> Imported.of(file)).hasMessageContainingAll(line, "Importer.extraRows");
        Imported imported = Imported.of(file, "extraRows=skip");
        assertThat(imported.rows()).containsExactly(List.of(1L, 5L), List.of(2L, 6L));
        assertThat(String.join("\n", imported.notes())).contains("first on " + line);
    }

    @Test
    void areKeptOnRequest() throws IOException {
        assertThat(Imported.of(file("id,kg/1,5/Total,5"), "extraRows=keep").firstColumn())
                .isEqualTo("STRING: 1|Total");
    }

    @Test
    void filesJoinedEndToEndLoseTheirHeaders() throws IOException {
        Imported imported = Imported.of(file("id,kg/1,5/id,kg/2,6/\ufeffid,kg/3,7"));
        assertThat(imported.firstColumn()).isEqualTo("BIGINT: 1|2|3");
        assertThat(imported.notes()).singleElement().asString().contains("2 rows", "line 3");
        assertThatThrownBy(() -> Imported.of(file("a,b/x,y/a,b")))
                .hasMessageContainingAll("line 3", "Importer.extraRows");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        sex,n/Men,1/Total,1/Men,2/Total,2 => 4
        firm,n/Total,1/Shell,2 => 2
        firm,land/Shell,UK/Total,FR => 2
        a,b/NA,NA/1,2/3,4 => 3
        name,n/Ana,unknown/Bo,2/Cy,3 => 3
        name,n/Ana,1//Bo,/Cy,3 => 3
        word/a/word/b => 3
        """)
    void dataThatIsLikeThemStays(String text, int rows) throws IOException {
        assertThat(Imported.of(file(text)).rows()).hasSize(rows);
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("in.csv"), text.replace('/', '\n'));
    }
}
