package io.staffa.convert.internal.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole files as people save them. */
class CsvFilesTest {
    private static final String CLEAN = "name,price\nAna,1.5\nZoë,1020.25\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\ufeff\"name\",price\r\nAna,1.5\r\nZoë,1020.25\r\n",
                "name,price\rAna,1.5\rZoë,1020.25\r",
                "name,price\nAna,1.5\nZoë,1020.25",
                "name;price\nAna;1,5\nZoë;1020,25\n",
                "name;price\nAna;1,5\nZoë;1.020,25\n",
                "name;price\nAna;1,5\nZoë;1\u00a0020,25\n",
                "name\tprice\n\"Ana\"\t1.5\nZoë\t\"1020.25\"\n",
                "name|price\nAna|1.5\nZoë|1020.25\n",
                "name\001price\nAna\0011.5\nZoë\0011020.25\n",
                "sep=;\nname;price\nAna;1.5\nZoë;1020.25\n",
                "sep=,\n" + CLEAN,
                "\"name\",\"price\"\n\"Ana\",\"1.5\"\n\"Zoë\",\"1,020.25\"",
                "name , price\n \"Ana\" , 1.5\nZoë , \"1020.25\"\n",
                "Price list\n\nname,price\nAna,1.5\n  \nZoë,1020.25\n,\n\n",
                "Price list\n" + CLEAN,
                "Price list,\n,\n" + CLEAN,
                "Prices, March, draft\n\n" + CLEAN,
                "# Exported: 2020-05-11\n# By: shop\n" + CLEAN,
                "name,price,\nAna,1.5,\nZoë,1020.25,\n",
                "name,price\nAna,1.5,\nZoë,1020.25,\n",
                "name,price,\nAna,1.5\nZoë,1020.25\n",
                ",name,price\n,Ana,1.5\n,Zoë,1020.25\n",
            })
    void givesTheSameTableAsTheCleanFile(String text) throws IOException {
        assertIsPriceList(Imported.of(file(text)));
    }

    @Test
    void skippedLinesAreCounted() throws IOException {
        Path file = file("List\n\na,b\n1,2\n\n,\n3,4\n");
        assertThat(String.join("\n", Imported.of(file).notes())).contains("2 lines above", "2 empty rows");
        assertThat(Imported.of(file, "keepEmptyRows").firstColumn()).isEqualTo("BIGINT: 1|null|3");
        assertThat(Imported.of(file("a\n1\n\n3\n"), "keepEmptyRows").firstColumn())
                .isEqualTo("BIGINT: 1|null|3");
    }

    @Test
    void quotesHoldSeparatorsQuotesAndLineEnds() throws IOException {
        assertThat(Imported.of(file("a,b\n\"x,\"\"y\"\"\r\nz😀\",1\n\"\",2\n")).column(0))
                .containsExactly("x,\"y\"\r\nz😀", "");
        assertThat(Imported.of(file("a\tb\tc\n\"x\"\t\t\"y\"\n")).rows().get(0)).containsExactly("x", null, "y");
        assertRefused(file("a,b\n\"x\ny\",1\nz,w\n"), List.of("schema=b INT"), "line 4", "\"b\"", "'w'");
    }

    @Test
    void nestedValuesAreJson() throws IOException {
        Path file = file("tags,n\n\"[\"\"a\"\",null]\",1\n[],2\n,3\n");
        assertThat(Imported.of(file, "schema=tags ARRAY<STRING>").column(0)).hasToString("[[a, null], [], null]");
        assertRefused(file, List.of("schema=tags ARRAY<INT>"), "line 2", "\"tags\"");
        assertRefused(file, List.of("schema=tags ARRAY<STRING> NOT NULL"), "line 4", "NOT NULL");
    }

    @Test
    void bytesAreHex() throws IOException {
        assertThat(Imported.of(file("b,n\n00fF,1\n\"\",2\n,3\n"), "schema=b BINARY")
                        .column(0))
                .containsExactly(new byte[] {0, -1}, new byte[0], null);
        assertRefused(file("b\nxy\n"), List.of("schema=b BINARY"), "line 2", "hex");
    }

    @Test
    void oneColumnIsNotSplit() throws IOException {
        assertThat(Imported.of(file("tags\na;b\nc;d\n")).firstColumn()).isEqualTo("STRING: a;b|c;d");
        assertThat(Imported.of(file("tags\nx\n\na;b\n")).firstColumn()).isEqualTo("STRING: x|a;b");
        assertThat(Imported.of(file("s\n" + "€".repeat(30_000) + "\n")).column(0))
                .containsExactly("€".repeat(30_000));
        assertRefused(file("name\nSmith, Bob\nDoe, Jane\n"), List.of(), "line 2", "Importer.separator");
    }

    @Test
    void otherColumnsShowTheDecimalMark() throws IOException {
        assertThat(Imported.of(file("n;p\n12.000;1,5\n")).firstColumn()).isEqualTo("BIGINT: 12000");
        assertThat(Imported.of(file("n;p\n12.125;1.5\n")).firstColumn()).isEqualTo("DOUBLE: 12.125");
        assertThat(Imported.of(file("n,p\n\"12,000\",1.5\n")).firstColumn()).isEqualTo("BIGINT: 12000");
        assertRefused(file("n;p\n12.000;x\n"), List.of(), "\"n\"", "Importer.decimalMark");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\t", ";", "|", ","})
    void pairsBesideDecimalPointsAreText(String separator) throws IOException {
        String text = "pair/share\n3,10/0.25\n3,1/0.5\n".replaceAll("3,10?", separator.equals(",") ? "\"$0\"" : "$0");
        Path file = file(text.replace("/", separator));
        assertThat(Imported.of(file).rows()).containsExactly(List.of("3,10", 0.25), List.of("3,1", 0.5));
        assertThat(Imported.of(file, "schema=pair DOUBLE").column(0)).containsExactly(3.1, 3.1);
    }

    @Test
    void quotedNumbersAreTextWhereOthersHaveNoQuotes() throws IOException {
        String codes = "v,n,day\n\"3.1\",4,\"2020-01-02\"\n\"3.10\",5,\"2020-01-03\"\n";
        assertThat(Imported.of(file(codes)).schema()).isEqualTo(Schema.parse("v STRING, n BIGINT, day DATE"));
        assertThat(Imported.of(file(codes), "schema=n INT").column(0)).containsExactly("3.1", "3.10");
        assertThat(Imported.of(file(codes), "schema=v DOUBLE").column(0)).containsExactly(3.1, 3.1);
        assertThat(Imported.of(file("v,n\n" + "\"3.10\",\n".repeat(20_000) + "\"7\",1\n"))
                        .column(0))
                .endsWith("3.10", "7");
        assertThat(Imported.of(file("v;p\n\"3.10\";1,5\n")).rows()).containsExactly(List.of("3.10", 1.5));
        assertThat(Imported.of(file("v\n\"3.1\"\n\"3.10\"\n4\n")).column(0)).containsExactly("3.1", "3.10", "4");
        assertThat(Imported.of(file("v\n\"3.1\"\n\"30\"\n4\n")).column(0)).containsExactly(3.1, 30.0, 4.0);
    }

    @Test
    void aRepeatedNameGetsASuffix() throws IOException {
        Imported imported = Imported.of(file("a,A,a_1,a,,column5\n1,2,3,4,5,6\n"));
        assertThat(imported.schema().names()).containsExactly("a", "A_2", "a_1", "a_3", "column5_1", "column5");
        assertThat(imported.rows()).hasToString("[[1, 2, 3, 4, 5, 6]]");
        assertThat(imported.notes().get(0)).contains("'A'", "A_2");
    }

    @Test
    void markersOfNullDoNotHideWhatARowIs() throws IOException {
        for (String text : List.of("1,\\N\n2,3\n", "1,a\nNA,b\n3,c\n", "\\N,a\nx,b\n")) {
            assertRefused(file(text), List.of(), "line 1", "Importer.noHeader");
        }
        assertRefused(file("id,w\n,kg\n1,NA\nNA,5\n"), List.of(), "line 2", "Importer.extraRows");
        assertThat(Imported.of(file("NA,EU\n1,2\nNA,NA\n\\N,\\N\n")).firstColumn())
                .isEqualTo("BIGINT: 1|null|null");
    }

    @Test
    void aFirstRowOfDataIsNotTakenForNames() throws IOException {
        Path file = file("1,Ana\n2,Bo\n");
        assertRefused(file, List.of(), "line 1", "Importer.noHeader");
        assertThat(Imported.of(file, "noHeader").firstColumn()).isEqualTo("BIGINT: 1|2");
        assertThat(Imported.of(file, "header").schema().names()).containsExactly("1", "Ana");
        assertThat(Imported.of(file("land,2019,2020\nCH,5,6\n")).schema().names())
                .containsExactly("land", "2019", "2020");
        assertThat(Imported.of(file(",a\n0,x\n1,y\n")).schema().names()).containsExactly("column1", "a");
    }

    @Test
    void optionsOverrideDetection() throws IOException {
        assertIsPriceList(Imported.of(file("by:me\n" + CLEAN.replace(',', ':')), "separator=:", "skipLines=1"));
        assertRefused(file(CLEAN), List.of("skipLines=9"), "Importer.skipLines");
    }

    @Test
    void faultsAreNamed() throws IOException {
        assertRefused(file("a,b\n1,2\n3,4\n5,6,7\n8,9\n"), List.of(), "line 4", "3 cells, not 2");
        assertRefused(file("a,b\n1,2\n3\n"), List.of(), "line 3", "\"b\"");
        assertRefused(file("a,b\n1,2,3\n4,5,6\n"), List.of(), "line 2");
        assertRefused(file("a,b\n1,\"x\n2,y\n"), List.of(), "line 2", "never closed");
        assertRefused(file("a,b\n1,\"x"), List.of(), "line 2", "never closed");
        assertRefused(file("a,b\n1,\"5\" nail\"\n"), List.of(), "line 2, cell 2", "closing quote");
        assertRefused(file("a,b\n1,2\n,3\n"), List.of("schema=a INT NOT NULL"), "line 3", "NOT NULL");
        assertRefused(file(""), List.of(), "empty");
        assertRefused(file("a\n" + "x".repeat((1 << 24) + 1)), List.of(), "line 2", "characters");
        assertRefused(file("a\n" + ",".repeat(1 << 17)), List.of(), "line 2", "cells");
    }

    @Test
    void textIsUtf8UnlessNamed() throws IOException {
        Path file = Files.writeString(folder.resolve("in.csv"), CLEAN, ISO_8859_1);
        assertRefused(file, List.of(), "line 3", "Importer.encoding");
        assertIsPriceList(Imported.of(file, "encoding=windows-1252"));
        Files.writeString(file, "a\n" + "x\n".repeat(9000) + "é\n", ISO_8859_1);
        assertRefused(file, List.of(), "line 9002", "Importer.encoding");
        Files.writeString(file, CLEAN, UTF_16);
        assertRefused(file, List.of(), "line 1", "Importer.encoding");
        assertIsPriceList(Imported.of(file, "encoding=UTF-16"));
    }

    @Test
    void filesShareTypesAndMatchColumnsByName() throws IOException {
        Path first = file("n,d\n1,03/04/2020\n");
        Path second = Files.writeString(folder.resolve("b.csv"), "D,N\n25/04/2020,2.5\n");
        assertThat(Imported.of(List.of(first, second)).rows()).hasToString("[[1.0, 2020-04-03], [2.5, 2020-04-25]]");
        Files.writeString(second, "n,d,extra\n1,,2\n");
        assertThatThrownBy(() -> Imported.of(List.of(first, second))).hasMessageContainingAll("b.csv", "extra");
    }

    private static void assertIsPriceList(Imported imported) {
        assertThat(imported.schema()).isEqualTo(Schema.parse("name STRING, price DOUBLE"));
        assertThat(imported.rows()).containsExactly(List.of("Ana", 1.5), List.of("Zoë", 1020.25));
    }

    private static void assertRefused(Path file, List<String> options, String... words) {
        assertThatThrownBy(() -> Imported.of(file, options.toArray(String[]::new)))
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining(file.toString())
                .hasMessageContainingAll(words);
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("in.csv"), text);
    }
}
