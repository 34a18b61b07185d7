package io.staffa.table;

import io.staffa.reader.Split;
import io.staffa.reader.SplitReader;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.StaffaReader;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.RandomData;
import io.staffa.testdata.RandomFilters;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random rows are spread over partitioned files, some of which lack columns or order them otherwise. Rows must be the
 * oracle's, and aggregates those of one file that holds the same rows.
 */
class FolderPropertiesTest {
    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aFolderAnswersAsItsRowsDo(int seed) {
        Dice dice = new Dice(seed);
        Dataset all = writeFolder(dice, seed % 4 == 0 ? RandomData.nestedSchema(dice) : RandomData.schema(dice));
        write(folder.resolve("whole.staffa"), all, WriterOptions.defaults());
        RandomFilters filters = new RandomFilters(dice, all);
        try (Table table = Table.open(folder.resolve("t"));
                StaffaReader whole = StaffaReader.open(folder.resolve("whole.staffa"))) {
            assertThat(table.schema()).isEqualTo(all.schema());
            for (int query = 0; query < 8; query++) {
                Filter filter = dice.oneIn(4) ? Filter.all() : dice.oneIn(3) ? filters.on("part") : filters.filter();
                Dataset kept = all.filter(filter);
                List<String> columns = dice.some(
                        all.schema().names(), dice.magnitude(all.schema().size()));
                List<SortColumn> order = dice.some(RandomData.flat(all.schema()).names(), dice.below(3)).stream()
                        .map(name -> new SortColumn(name, dice.oneIn(2)))
                        .toList();
                long limit = dice.oneIn(2) ? Long.MAX_VALUE : dice.magnitude(500);
                assertSame(
                        read(table.scan()
                                .filter(filter)
                                .select(columns)
                                .orderBy(order)
                                .limit(limit)),
                        kept.sortBy(order).slice(0, limit).select(columns));
                assertSame(readByPlan(table, filter, columns), kept.select(columns));

                UnaryOperator<Scan> aggregation = aggregation(dice, RandomData.flat(all.schema()));
                assertSame(
                        read(aggregation.apply(table.scan().filter(filter))),
                        read(aggregation.apply(whole.scan().filter(filter))));
            }
        }
    }

    private Dataset writeFolder(Dice dice, Schema stored) {
        List<Field> fields = new ArrayList<>(stored.fields().stream()
                .map(field -> Field.of(field.name(), field.type()))
                .toList());
        Schema nullable = Schema.of(fields);
        fields.add(Field.of("part", DataType.BIGINT));
        Batch all = new Batch(Schema.of(fields));
        for (int file = 0, files = dice.between(2, 7); file < files; file++) {
            Dataset rows = RandomData.dataset(dice, nullable, file == 0 ? 1 + dice.below(1500) : dice.below(600));
            List<String> columns =
                    file == 0 ? nullable.names() : dice.some(nullable.names(), dice.between(1, nullable.size()));
            Long part = file == 5 ? null : Long.valueOf(file / 2);
            String name = "t/part=" + (part == null ? "__HIVE_DEFAULT_PARTITION__" : part) + "/00000" + file + "_0";
            write(
                    folder.resolve(name),
                    rows.select(columns),
                    WriterOptions.defaults().blockletRows(200));
            for (List<Object> row : rows.rows()) {
                Object[] values = new Object[fields.size()];
                columns.forEach(column -> values[nullable.positionOf(column)] = row.get(nullable.positionOf(column)));
                values[nullable.size()] = part;
                all.appendRow(values);
            }
            if (part == null) {
                break;
            }
        }
        return Dataset.of(all.schema(), all);
    }

    private static UnaryOperator<Scan> aggregation(Dice dice, Schema schema) {
        List<Aggregate> choices = new ArrayList<>(List.of(Aggregate.count()));
        for (Field field : schema.fields()) {
            String name = field.name();
            choices.addAll(List.of(
                    Aggregate.count(name),
                    Aggregate.min(name),
                    Aggregate.max(name),
                    Aggregate.countDistinct(name),
                    Aggregate.quantileDisc(name, dice.below(5) / 4.0)));
            if (field.type().kind().isNumeric()
                    && !field.type().kind().isFloating()
                    && field.type().isLongBacked()) {
                choices.addAll(List.of(Aggregate.sum(name), Aggregate.avg(name)));
            }
        }
        List<Aggregate> aggregates = dice.some(choices, dice.between(1, 6));
        List<String> keys = dice.some(schema.names(), dice.below(3));
        boolean rollup = dice.oneIn(2);
        return scan -> (keys.isEmpty() ? scan : rollup ? scan.rollup(keys) : scan.groupBy(keys)).aggregate(aggregates);
    }

    /** Reads only the planned blocklets, each as a split of its own that has been shipped, as tasks do. */
    static Dataset readByPlan(Table table, Filter filter, List<String> columns) {
        List<Split> shipped = table.scan().filter(filter).splits().stream()
                .flatMap(split -> IntStream.range(0, split.blocklets().size()).mapToObj(i -> split.slice(i, i + 1)))
                .map(split -> Split.decode(split.encode()))
                .toList();
        try (SplitReader task = SplitReader.open(Storage.local(), table.schema())) {
            return read(task.scan(shipped).filter(filter).select(columns));
        }
    }

    static void write(Path file, Dataset rows, WriterOptions options) {
        try (StaffaWriter writer = StaffaWriter.create(file, rows.schema(), options)) {
            writer.write(rows.toBatch());
            writer.commit();
        }
        try (StaffaReader reader = StaffaReader.open(file)) {
            reader.verify();
        }
    }

    private static Dataset read(Scan scan) {
        try (Result result = scan.execute()) {
            return Dataset.of(result.schema(), result);
        }
    }

    private static void assertSame(Dataset actual, Dataset expected) {
        assertThat(expected.firstDifference(actual)).isEmpty();
    }
}
