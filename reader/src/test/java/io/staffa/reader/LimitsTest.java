package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Batch;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Limits;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.RandomData;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sizes that the random files never reach. */
class LimitsTest {
    private static final int MEBIBYTE = 1 << 20;

    @TempDir
    Path folder;

    @Test
    void aValueOverTheLimitIsRefusedAndTheWriterGoesOn() {
        Dataset small = Dataset.generate("blob BINARY", 2, i -> row((Object) new byte[i]));
        Object[] tooLong = {new byte[64 * MEBIBYTE + 1]};
        Path file = TestFiles.write(folder.resolve("file"), small, WriterOptions.defaults(), writer -> {
            writer.writeRow(small.rows().get(0).toArray());
            assertThatThrownBy(() -> writer.writeRow(tooLong))
                    .isInstanceOf(StaffaException.class)
                    .hasMessageContainingAll("blob", "64 MiB");
            writer.writeRow(small.rows().get(1).toArray());
        });
        try (StaffaReader reader = StaffaReader.open(file)) {
            TestFiles.assertAnswer(reader.scan(), small);
        }
    }

    @Test
    void wideRowsEndABlockletEarlyAtTheSameRowHoweverTheyAreWritten() {
        Dataset rows = Dataset.generate("id INT, page STRING", 70, i -> row(i * 37 % 70, "x".repeat(MEBIBYTE) + i));
        WriterOptions options = WriterOptions.defaults().sortBy("id");
        Path whole = TestFiles.write(folder.resolve("whole"), rows, options);
        Path spilled = TestFiles.write(
                folder.resolve("spilled"),
                rows,
                options.memoryBudget(32 * MEBIBYTE),
                writer -> rows.rows().forEach(row -> writer.writeRow(row.toArray())));
        assertThat(spilled).hasSameBinaryContentAs(whole);
        try (StaffaReader reader = StaffaReader.open(whole)) {
            assertThat(reader.layout().blocklets())
                    .extracting(FileLayout.Blocklet::rows)
                    .containsExactly(16, 16, 16, 16, 6);
            TestFiles.assertAnswer(reader.scan(), rows.sortBy("id"));
            AggregateChecks.assertAggregates(
                    reader.scan(), List.of(Aggregate.min("page"), Aggregate.max("page")), rows);
        }
    }

    @Test
    void aValueAndAnArrayAtTheLimitRoundTrip() {
        Batch rows = new Batch(Schema.parse("blob BINARY, numbers ARRAY<BIGINT>"));
        byte[] blob = new byte[Limits.MAX_VALUE_BYTES];
        blob[blob.length - 1] = 7;
        int elements = Limits.MAX_VALUE_BYTES / Long.BYTES - 1;
        Path file = folder.resolve("file");
        try (StaffaWriter writer = StaffaWriter.create(file, rows.schema(), WriterOptions.defaults())) {
            assertThatThrownBy(() -> writer.writeRow(null, Collections.nCopies(elements + 1, 5L)))
                    .hasMessageContainingAll("numbers", "64 MiB");
            writer.writeRow(blob, null);
            writer.writeRow(null, Collections.nCopies(elements, 5L));
            writer.commit();
        }
        try (StaffaReader reader = StaffaReader.open(file)) {
            assertThat(Arrays.mismatch(reader.fetch(0).bytes(0).bytesAt(0), blob))
                    .isEqualTo(-1);
            LongVector numbers = (LongVector) ((ListVector) reader.fetch(1).column(1)).elements();
            assertThat(Arrays.stream(numbers.values(), 0, numbers.size()).sum()).isEqualTo(5L * elements);
        }
    }

    @Test
    void aFilterWorksAtItsLimitsAndIsRefusedPastThem() {
        Dataset rows = Dataset.generate("n INT", 4, i -> row(i));
        try (StaffaReader reader = TestFiles.open(folder, rows, WriterOptions.defaults())) {
            Filter longest = Filter.in("n", Collections.nCopies(Limits.MAX_FILTER_TERMS, 1));
            Filter deepest = Filter.equal("n", 1);
            for (int level = 0; level < Limits.MAX_FILTER_DEPTH; level++) {
                deepest = Filter.not(deepest);
            }
            TestFiles.assertAnswer(reader.scan().filter(longest), rows.slice(1, 2));
            TestFiles.assertAnswer(reader.scan().filter(deepest), rows.slice(1, 2));
            Scan tooLong = reader.scan().filter(Filter.all());
            assertThatThrownBy(() -> tooLong.filter(longest).rows()).hasMessageContaining("1000000 conditions");
            Filter tooDeep = Filter.not(deepest);
            assertThatThrownBy(() -> reader.scan().filter(tooDeep).rows()).hasMessageContaining("1000 deep");
        }
    }

    @Test
    void aLongInListIsExactOnAColumnWithOutliers() {
        assertInList(
                "BIGINT",
                i -> i % 997 == 0 ? Long.MAX_VALUE - i : i % 991 == 0 ? Long.MIN_VALUE + i : i * 7919L % 20_011);
    }

    @Test
    void aLongInListIsExactOnStrings() {
        assertInList("STRING", i -> i == 0 ? "" : i / 2 + "\0".repeat(i % 2) + "x".repeat(i % 500 == 0 ? 200 : 0));
    }

    private void assertInList(String type, IntFunction<Object> value) {
        List<Object> values = IntStream.range(0, 20_000).mapToObj(value).toList();
        Set<Object> listed = new HashSet<>();
        IntStream.range(0, 5000).forEach(i -> listed.add(values.get(3 * i)));
        Map<Boolean, List<Object>> expected = values.stream().collect(Collectors.partitioningBy(listed::contains));
        Dataset rows = Dataset.generate("v " + type, values.size(), i -> row(values.get(i)));
        try (StaffaReader reader = TestFiles.open(folder, rows, WriterOptions.defaults())) {
            Filter in = Filter.in("v", listed);
            expected.forEach((inside, matches) -> TestFiles.assertAnswer(
                    reader.scan().filter(inside ? in : Filter.not(in)),
                    Dataset.generate("v " + type, matches.size(), i -> row(matches.get(i)))));
        }
    }

    @Test
    void aBoundIsShortenedBeforeALongRunOfTheGreatestByte() {
        byte[] value = new byte[MEBIBYTE];
        Arrays.fill(value, 3, value.length, (byte) 0xFF);
        Dataset rows = Dataset.generate("blob BINARY", 1, i -> row((Object) value));
        Path file = TestFiles.write(folder.resolve("file"), rows, WriterOptions.defaults());
        assertThat(file.toFile().length()).isLessThan(10_000);
        try (StaffaReader reader = StaffaReader.open(file)) {
            TestFiles.assertAnswer(reader.scan().filter(Filter.greaterOrEqual("blob", value)), rows);
        }
    }

    @Test
    void aThousandColumnsRoundTrip() {
        Dice dice = new Dice(1);
        Schema schema = Schema.of(IntStream.range(0, 1000)
                .mapToObj(i -> Field.of("column " + i, RandomData.type(dice)))
                .toList());
        Dataset rows = RandomData.dataset(dice, schema, 150);
        try (StaffaReader reader = TestFiles.open(
                folder, rows, WriterOptions.defaults().sortBy("auto").blockletRows(100))) {
            TestFiles.assertAnswer(reader.scan(), rows.sortBy(reader.sortKey()));
        }
    }
}
