package io.staffa.convert.internal.exporting;

import static io.staffa.testdata.Dataset.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.staffa.convert.internal.printing.Json;
import io.staffa.convert.internal.printing.RowPrinter;
import io.staffa.convert.internal.printing.ValueText;
import io.staffa.format.Schema;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.RandomData;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The printers' bytes, against those that FastCSV and Jackson write for the values as objects. */
class TextExportTest {
    private static final String ODD = "\"\\,;|#/ \t\n\r\0\1\2\13\37\177\u0085\u00a0\u00ac\u2003\u3000\ufeffé東😀";

    @Test
    void randomRowsOfEveryType() throws IOException {
        for (int seed = 0; seed < 80; seed++) {
            Dice dice = new Dice(seed);
            Schema schema = seed % 2 == 0 ? RandomData.schema(dice) : RandomData.nestedSchema(dice);
            assertSameText(RandomData.dataset(dice, schema, seed % 20 == 0 ? 0 : 150));
        }
    }

    @Test
    void oddCharactersAtEveryPlace() throws IOException {
        List<String> texts = new ArrayList<>(List.of("", "NA", "N/A", "#N/A", "NULL", "\\N", "N", "null", "\"\"\""));
        ODD.codePoints().mapToObj(Character::toString).forEach(odd -> {
            for (int before = 0; before < 18; before++) {
                texts.add("x".repeat(before) + odd);
                texts.add("x".repeat(before) + odd + "y".repeat(before % 9) + odd + "z");
            }
        });
        assertSameText(Dataset.generate(
                "\"#a\" STRING, \"#b\" STRING, \"c \"\"d\"\"\" MAP<STRING, ARRAY<STRING>>",
                texts.size(),
                i -> row(texts.get(i), texts.get(i), Map.of(texts.get(i), List.of(texts.get(i))))));
    }

    @Test
    void numbersOfEveryLengthKeepTheirOrderOverManyPieces() throws IOException {
        Random random = new Random(1);
        assertSameText(Dataset.generate("d DOUBLE, f FLOAT, n DECIMAL(18,18), w DECIMAL(38,4)", 30_000, i -> {
            long digits = i % 7 == 0 ? random.nextInt(3) - 1 : random.nextLong() >> random.nextInt(4, 64);
            BigDecimal number = BigDecimal.valueOf(digits, random.nextInt(-16, 24));
            double near = i % 5 == 0 ? Math.nextDown(number.doubleValue()) : number.doubleValue();
            return row(
                    near,
                    (float) near,
                    BigDecimal.valueOf(digits, 18),
                    BigDecimal.valueOf(digits, i % 9 - 4).setScale(4));
        }));
    }

    @Test
    void aFloatHasAnExponentOnlyIfItIsFarFromOne() {
        Random random = new Random(2);
        for (int i = 0; i < 5000; i++) {
            long digits = random.nextLong() >> random.nextInt(15, 63) | 1;
            BigDecimal number =
                    BigDecimal.valueOf(digits, random.nextInt(-18, 24)).stripTrailingZeros();
            int exponent = number.precision() - number.scale() - 1;
            String text = ValueText.of(number.doubleValue());
            if (exponent < -6 || exponent > 15) {
                assertThat(text).endsWith("E" + exponent);
            } else {
                assertThat(text).isEqualTo(number.toPlainString() + (number.scale() > 0 ? "" : ".0"));
            }
        }
    }

    @Test
    void timesAtTheEndsOfFourDigitYears() throws IOException {
        List<LocalDateTime> times = Stream.of(0, 999, 1970, 10_000)
                .map(year -> LocalDateTime.of(year, 1, 1, 0, 0))
                .flatMap(start -> Stream.of(start.minusNanos(1000), start, start.plusNanos(10_000_000)))
                .toList();
        assertSameText(Dataset.generate("d DATE, t TIME(9), s TIMESTAMP, z TIMESTAMPTZ", times.size(), i -> {
            LocalDateTime time = times.get(i);
            return row(time.toLocalDate(), time.toLocalTime(), time, time.toInstant(ZoneOffset.UTC));
        }));
    }

    @Test
    void hugeRowsAmongOthers() throws IOException {
        for (int huge : new int[] {0, 1001}) {
            assertSameText(Dataset.generate(
                    "i INT, s STRING", 2002, i -> row(i, "x".repeat(i == huge ? 4 << 20 : 1) + "\"")));
        }
    }

    @Test
    void hugeValuesAreWrittenInPieces() throws IOException {
        String odd = ODD.repeat(30_000);
        byte[] bytes = odd.getBytes(UTF_8);
        List<Long> numbers = Arrays.asList(new Long[200_000]);
        IntStream.range(0, 100_000).forEach(i -> numbers.set(i, Long.MIN_VALUE + i));
        Dataset data = Dataset.generate(
                "s STRING, plain STRING, b BINARY, a ARRAY<BIGINT>, m MAP<STRING, STRUCT<s STRING, b ARRAY<BINARY>>>",
                3,
                i -> i == 1
                        ? row(odd, "é".repeat(500_000), bytes, numbers, Map.of("\"", struct(odd, bytes)))
                        : row("", null, new byte[0], List.of(1L), Map.of("k", struct("v", new byte[1]))));
        assertSameText(data);

        for (RowPrinter printer : List.of(RowPrinter.csv(data.schema()), RowPrinter.jsonLines(data.schema()))) {
            TextExport.write(new HeldRows(data, 3), printer, 1, new ByteArrayOutputStream() {
                @Override
                public synchronized void write(byte[] piece, int from, int length) {
                    assertThat(piece.length).isLessThan(1 << 20);
                }
            });
        }
    }

    private static Map<String, Object> struct(String text, byte[] bytes) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("s", text);
        fields.put("b", List.of(bytes));
        return fields;
    }

    private static void assertSameText(Dataset data) throws IOException {
        assertThat(printed(data, RowPrinter.csv(data.schema()), 3)).isEqualTo(csv(data));
        List<String> lines = new ArrayList<>();
        for (List<Object> row : data.rows()) {
            Map<String, Object> object = new LinkedHashMap<>();
            data.schema().names().forEach(name -> object.put(name, row.get(object.size())));
            StringWriter line = new StringWriter();
            Json.printLine(object, line);
            lines.add(line.toString());
        }
        assertThat(printed(data, RowPrinter.jsonLines(data.schema()), 1)).isEqualTo(String.join("", lines));
        assertThat(printed(data, RowPrinter.jsonArray(data.schema()), 2))
                .isEqualTo(
                        lines.isEmpty()
                                ? "[]\n"
                                : lines.stream().map(String::strip).collect(joining(",\n", "[\n", "\n]\n")));
    }

    private static String printed(Dataset data, RowPrinter printer, int threads) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(TextExport.write(new HeldRows(data, 1000), printer, threads, out))
                .isEqualTo(data.rowCount());
        return out.toString(UTF_8);
    }

    private static String csv(Dataset data) throws IOException {
        Pattern lost = Pattern.compile("[;\t|\1]|^(\\\\N|NA|#?N/A|NULL)\\z|^@|@\\z"
                .replace("@", "[\\p{javaWhitespace}\\p{javaSpaceChar}\ufeff]"));
        QuoteStrategy lossless = new QuoteStrategy() {
            @Override
            public boolean quoteEmpty(int line, int field) {
                return true;
            }

            @Override
            public boolean quoteValue(int line, int field, String value) {
                return lost.matcher(value).find();
            }
        };
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder()
                .quoteStrategy(lossless)
                .lineDelimiter(LineDelimiter.LF)
                .build(text)) {
            csv.writeRecord(data.schema().names());
            for (List<Object> row : data.rows()) {
                csv.writeRecord(row.stream()
                        .map(value -> value == null ? null : ValueText.of(value))
                        .toList());
            }
        }
        return text.toString();
    }
}
