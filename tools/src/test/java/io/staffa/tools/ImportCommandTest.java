package io.staffa.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.reader.StaffaReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportCommandTest {
    @TempDir
    Path folder;

    private final StringBuilder messages = new StringBuilder();

    @Test
    void writesASortedIndexedFileInANewFolder() throws IOException {
        run(
                file("in.csv", "City name,n\nBern,2\n\nZürich,\nAarau,7\n"),
                "new/t.staffa",
                "--schema=n INT",
                "--sort-by=\"city name\" DESC",
                "--index=inverted:n",
                "--blocklet-rows=2");
        try (StaffaReader reader = StaffaReader.open(folder.resolve("new/t.staffa"))) {
            reader.verify();
            assertThat(reader.schema()).isEqualTo(Schema.parse("\"City name\" STRING, n INT"));
            assertThat(reader.sortKey()).containsExactly(SortColumn.descending("City name"));
            assertThat(reader.layout().blocklets()).hasSize(2);
            assertThat(reader.fetch(0, 1, 2))
                    .map(row -> row.values().toString())
                    .containsExactly("[Zürich, null]", "[Bern, 2]", "[Aarau, 7]");
        }
        assertThat(messages.toString()).contains("skipped 1 empty row", "Wrote 3 rows of 2 columns");
    }

    @Test
    void anOldFileIsReplacedOnlyOnRequestAndOnSuccess() throws IOException {
        Path output = file("t.staffa", "old");
        Path input = file("in.csv", "n\n" + "1\n".repeat(20_000) + "300\n");
        assertThat(run(folder.resolve("missing.csv"), "t.staffa").failure()).contains("--overwrite");
        assertThat(run(input, "t.staffa", "--overwrite", "--schema=n TINYINT").failure())
                .contains("line 20002", "300");
        assertThat(output).hasContent("old");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "t.staffa");
        run(input, "t.staffa", "--overwrite");
        try (StaffaReader reader = StaffaReader.open(output)) {
            assertThat(reader.rowCount()).isEqualTo(20_001);
        }
    }

    @Test
    void notesCarryNoControlCharacters() throws IOException {
        run(file("in.csv", "n\n1\n2\n\u001b[2Jx\n"), "t.staffa");
        assertThat(messages.toString()).contains("[2Jx").doesNotContain("\u001b");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        table => --files=0 => --files
        table => --partition-by=round(a) => --partition-by
        t.staffa => --append => need a table
        t.staffa => --upsert=a => need a table
        t.staffa => --files=2 => need a table
        t.staffa => --partition-by=hash(a) => need a table
        t.staffa => --point=p=a => NAME=LON,LAT
        t.staffa => --column-group=a,,b => --column-group
        t.staffa => --threads=0 => --threads
        t.staffa => --schema=a NUMBERS => --schema
        t.staffa => --blocklet-rows=0 => --blocklet-rows
        t.staffa => --date-format=dd/mm/yyyy => MM
        t.staffa => --encoding=unheard-of => --encoding
        t.staffa => --separator=ab => --separator
        t.staffa => --quote=no => none
        t.staffa => --escape= => --escape
        t.staffa => --skip-lines=-1 => --skip-lines
        """)
    void wrongUsageIsRefused(String output, String option, String word) throws IOException {
        Path input = file("in.csv", "a,b\n1,2\n");
        assertThat(run(input, output, option).usageError()).contains(word);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        in.csv => a,b => --schema=c INT => no column "c"
        in.csv => a,b => --sort-by=c => no column "c"
        in.csv => a,b => --column-group=a,c => no column "c"
        in.csv => a,b => --index=btree:a => treemap
        in.json => {"a":1} => --null=NA => --null does not apply
        in.json => {"a":1} => --decimal-mark=comma => --decimal-mark does not apply
        in.parquet => x => --quote=none => --quote does not apply
        in.arrow => x => --encoding=UTF-8 => --encoding does not apply
        Importer.json => {"a":1} => --header => Importer.json is JSON, to which --header does not apply
        in.ORC => x => --overwrite => ORC
        in.arrow => x => --overwrite => Arrow
        in.csv.bz2 => x => --overwrite => gzip or zstd
        in.parquet => a,b => --overwrite => not Parquet
        """)
    void aFailureLeavesNoOutput(String name, String text, String option, String words) throws IOException {
        Path input = file(name, text);
        assertThat(run(input, "t.staffa", option).failure()).contains(words);
        assertThat(folder.toFile().list()).containsExactly(name);
    }

    @ParameterizedTest
    @CsvSource({"--quote=none,--escape=/", "--quote=;,--separator=;", "--escape=;,--separator=;"})
    void optionsThatContradictAreRefused(String one, String other) throws IOException {
        Path input = file("in.csv", "a,b\n1,2\n");
        assertThat(run(input, "t.staffa", one, other).usageError()).contains("--quote", "--escape");
    }

    @Test
    void anAppendReadsMarkersByTheTablesTypes() throws IOException {
        run(file("a.csv", "code,n\nNO,1\n"), "t");
        run(file("b.csv", "code,n\nNA,NA\n"), "t", "--append");
        assertThat(messages.toString())
                .contains("column \"n\": 'NA' is read as NULL")
                .doesNotContain("\"code\": 'NA'");
    }

    private Run run(Path input, String output, String... options) {
        Run run = Run.staffa(Stream.concat(Stream.of("import", input, "-o", folder.resolve(output)), Stream.of(options))
                .toArray());
        messages.append(run.err());
        return run;
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
