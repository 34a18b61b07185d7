package io.staffa.table;

import static io.staffa.table.FolderPropertiesTest.assertSame;
import static io.staffa.table.FolderPropertiesTest.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.Scan;
import io.staffa.reader.Split;
import io.staffa.reader.SplitReader;
import io.staffa.reader.StaffaReader;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.RandomData;
import io.staffa.testdata.RandomFilters;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Runs random queries of every kind on a table or folder, under any plan and threads, and often made to spill. Rows are
 * checked against plain loops. Aggregates must have the same bits as on one file, which the reader's tests check.
 *
 * @param all the rows, in the order of a scan
 * @param scratch a folder for that file, and for spills
 */
record RandomTableQueries(Dice dice, Table table, Dataset all, Path scratch) {
    void check(int queries) throws IOException {
        Path spills = Files.createTempDirectory(scratch, "spills");
        Path file = Files.createTempDirectory(scratch, "whole").resolve("whole.staffa");
        FolderPropertiesTest.write(file, all, WriterOptions.defaults());
        try (StaffaReader whole = StaffaReader.open(file)) {
            for (int query = 0; query < queries; query++) {
                Filter filter = anyFilter();
                Scan scan = table.scan()
                        .filter(filter)
                        .plan(dice.oneOf(Plan.values()))
                        .threads(dice.between(1, 4))
                        .memoryBudget(dice.oneOf(1, 1 << 16, 1 << 28))
                        .spillFolder(spills);
                checkRows(scan, filter);
                for (int i = 0; i < 2; i++) {
                    checkAggregates(scan, whole.scan().filter(filter));
                }
            }
        }
        assertThat(spills).isEmptyDirectory();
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

    private Filter anyFilter() {
        RandomFilters filters = new RandomFilters(dice, all);
        List<String> names = all.schema().names();
        return switch (dice.below(table.sortKey().isEmpty() ? 5 : 6)) {
            case 0, 1 -> Filter.all();
            // A folder's partition column comes last.
            case 2 -> filters.on(names.get(names.size() - 1));
            case 3, 4 -> filters.filter();
            default -> filters.onKey(table.sortKey());
        };
    }

    private void checkRows(Scan scan, Filter filter) {
        Dataset kept = all.filter(filter);
        List<String> columns =
                dice.some(all.schema().names(), dice.magnitude(all.schema().size()));
        List<SortColumn> order = dice.oneIn(3)
                ? keyPrefix()
                : anyOrder(RandomData.flat(all.schema()).names());
        long limit = anyLimit();
        assertSame(
                read(scan.select(columns).orderBy(order).limit(limit)),
                kept.sortBy(order).slice(0, limit).select(columns));
        assertSame(readByPlan(table, filter, columns), kept.select(columns));
    }

    private void checkAggregates(Scan scan, Scan whole) {
        Schema flat = RandomData.flat(all.schema());
        List<Aggregate> choices = new ArrayList<>(List.of(Aggregate.count()));
        for (Field field : flat.fields()) {
            String name = field.name();
            choices.addAll(List.of(
                    Aggregate.count(name),
                    Aggregate.countDistinct(name),
                    Aggregate.quantileDisc(name, dice.below(5) / 4.0)));
            // Either zero may be the least of both, and a sum of wide decimals may overflow.
            if (!field.type().kind().isFloating()) {
                choices.addAll(List.of(Aggregate.min(name), Aggregate.max(name)));
            }
            if (field.type().kind().isNumeric() && field.type().isLongBacked()) {
                choices.addAll(List.of(Aggregate.sum(name), Aggregate.avg(name)));
            }
        }
        List<Aggregate> aggregates = dice.oneIn(6)
                ? List.of(Aggregate.count())
                : dice.some(choices, dice.magnitude(Math.min(6, choices.size())));
        List<String> keys = dice.oneIn(3)
                ? keyPrefix().stream().map(SortColumn::name).toList()
                : dice.some(flat.names(), dice.below(3));
        boolean rollup = dice.oneIn(3);
        UnaryOperator<Scan> grouped =
                rows -> (keys.isEmpty() ? rows : rollup ? rows.rollup(keys) : rows.groupBy(keys)).aggregate(aggregates);
        Dataset expected = read(grouped.apply(whole));
        List<SortColumn> order = anyOrder(expected.schema().names());
        long limit = anyLimit();
        assertSame(
                read(grouped.apply(scan).orderBy(order).limit(limit)),
                expected.sortBy(order).slice(0, limit));
    }

    private List<SortColumn> keyPrefix() {
        return table.sortKey().subList(0, dice.below(table.sortKey().size() + 1));
    }

    private List<SortColumn> anyOrder(List<String> columns) {
        return dice.some(columns, dice.below(3)).stream()
                .map(name -> new SortColumn(name, dice.oneIn(2)))
                .toList();
    }

    private long anyLimit() {
        return dice.oneIn(2) ? Long.MAX_VALUE : dice.magnitude(500);
    }
}
