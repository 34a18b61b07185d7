package io.staffa.table;

import static io.staffa.table.FolderTest.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Scan;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Numbers compare by the table's types, whatever one file's types are, and whether they are stored or partitions. */
class MixedNumbersTest {
    private static final String NARROW =
            "id INT, f FLOAT, d DOUBLE, toDouble FLOAT, n BIGINT, toDecimal BIGINT, m DECIMAL(38,20), absent DOUBLE";
    private static final String WIDE =
            NARROW.replace("toDouble FLOAT", "toDouble DOUBLE").replace("toDecimal BIGINT", "toDecimal DECIMAL(21,2)");

    /** Numbers that FLOAT or DOUBLE rounds, and their neighbours. */
    private static final List<BigDecimal> NUMBERS = Stream.of(
                    "0.1", "0.10000000000000000001", "0.5", "16777216", "16777217", "9007199254740993")
            .map(BigDecimal::new)
            .toList();

    @TempDir
    Path folder;

    @Test
    void everyPairOfColumnsComparesAsInTheTable() {
        Schema schema = Schema.parse(WIDE + ", pn BIGINT, pd DOUBLE, pm DECIMAL(38,20)");
        Batch all = new Batch(schema);
        List<List<String>> partitions = List.of(
                List.of("16777216", "0.5", "0.1"),
                List.of("16777217", "0.1", "0.10000000000000000001"),
                List.of("9007199254740993", "9007199254740992", "16777217"));
        for (List<String> values : partitions) {
            Batch rows = new Batch(Schema.parse(NARROW));
            for (BigDecimal number : NUMBERS) {
                int id = all.rowCount() + rows.rowCount();
                rows.appendRow(id, number, number, number, number.longValue(), number.longValue(), number, null);
            }
            rows.appendRow(all.rowCount() + rows.rowCount(), 1, null, null, 1, null, 1, null);
            Dataset file = Dataset.of(rows.schema(), rows);
            write(
                    "pn=%s/pd=%s/pm=%s/f".formatted(values.get(0), values.get(1), values.get(2)),
                    file.select(rows.schema().names().subList(0, 7)));
            file.rows()
                    .forEach(row -> all.appendRow(
                            Stream.concat(row.stream(), values.stream().map(BigDecimal::new))
                                    .toArray()));
        }
        write("a", Dataset.generate(WIDE, 0, Dataset::row));
        Dataset rows = Dataset.of(schema, all);
        List<String> columns = schema.names().subList(1, schema.size());
        try (Table table = Table.open(folder)) {
            assertThat(table.schema()).isEqualTo(schema);
            for (int left = 0; left < columns.size(); left++) {
                for (String right : columns.subList(left + 1, columns.size())) {
                    for (Filter.Operator operator : Filter.Operator.values()) {
                        Filter pair = new Filter.ColumnComparison(columns.get(left), operator, right);
                        Filter swapped = new Filter.ColumnComparison(right, operator, columns.get(left));
                        assertAnswers(table, rows, pair);
                        assertAnswers(table, rows, Filter.or(Filter.not(swapped), Filter.equal("id", 3)));
                    }
                }
            }
        }
    }

    @Test
    void aKeyIsNotRoundedToOneFilesFloat() {
        WriterOptions sorted = WriterOptions.defaults().sortBy("x");
        FolderPropertiesTest.write(
                folder.resolve("a"), Dataset.generate("id INT, x FLOAT", 1, i -> Dataset.row(1, 0.1f)), sorted);
        FolderPropertiesTest.write(
                folder.resolve("b"), Dataset.generate("id INT, x DOUBLE", 1, i -> Dataset.row(2, 0.1)), sorted);
        try (Table table = Table.open(folder)) {
            assertThat(values(table.scan().keyPrefix(0.1).select("id"))).containsExactly(List.of(2));
            assertThat(values(table.scan().keyPrefix((double) 0.1f).select("id")))
                    .containsExactly(List.of(1));
        }
    }

    private static void assertAnswers(Table table, Dataset rows, Filter filter) {
        Dataset kept = rows.filter(filter).select(List.of("id"));
        Scan scan = table.scan().filter(filter);
        String label = filter.toString();
        assertThat(values(scan.select("id"))).as(label).isEqualTo(kept.rows());
        List<SortColumn> order = List.of(new SortColumn("id", true));
        assertThat(values(scan.select("id").orderBy(order).limit(2)))
                .as(label)
                .isEqualTo(kept.sortBy(order).slice(0, 2).rows());
        long count = kept.rowCount();
        assertThat(values(scan.aggregate(Aggregate.count(), Aggregate.countDistinct("id"))))
                .as(label)
                .containsExactly(List.of(count, count));
        LongAdder seen = new LongAdder();
        assertThat(scan.forEachBatch(batch -> seen.add(batch.rowCount())).rowsReturned())
                .as(label)
                .isEqualTo(count)
                .isEqualTo(seen.sum());
        assertThat(RandomTableQueries.readByPlan(table, filter, List.of("id")).rows())
                .as(label)
                .isEqualTo(kept.rows());
    }

    private void write(String name, Dataset rows) {
        FolderPropertiesTest.write(folder.resolve(name), rows, WriterOptions.defaults());
    }
}
