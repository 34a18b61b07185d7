package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What grouping reads and holds. The file has 8 blocklets of 8 zones, and its region changes inside two zones. */
class GroupingCostTest {
    private static final int ZONES = 64;
    private static final long BUDGET = 200_000;

    private static Dataset rows;
    private static StaffaReader reader;

    @BeforeAll
    static void open(@TempDir Path folder) {
        Dice dice = new Dice(1);
        rows = Dataset.generate(
                "region STRING, serial INT, amount BIGINT, noise BIGINT, label STRING",
                ZONES * 1024,
                i -> row("region " + i / 30_000, i, (long) dice.below(1000), dice.bits(), "label " + dice.bits()));
        reader = TestFiles.open(
                folder, rows, WriterOptions.defaults().sortBy("region").blockletRows(8 * 1024));
    }

    @AfterAll
    static void close() {
        reader.close();
    }

    @Test
    void zonesInOneGroupAreCountedFromMetadata() {
        ScanStats stats = byRegion(Query.none(), Aggregate.count(), Aggregate.max("amount"));
        assertThat(stats.zonesRead()).isEqualTo(2);
        assertThat(stats.zonesFromMetadata()).isEqualTo(ZONES - 2);

        Query filter = Query.filter(Filter.greater("serial", 100));
        assertThat(byRegion(filter, Aggregate.count()).zonesRead()).isEqualTo(3);
    }

    @Test
    void blockletsInOneGroupAreSummedFromMetadata() {
        ScanStats stats = byRegion(Query.none(), Aggregate.sum("amount"), Aggregate.avg("amount"));
        assertThat(stats.blockletsRead()).isEqualTo(2);
        assertThat(stats.zonesFromMetadata()).isGreaterThanOrEqualTo(6 * 8);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void whatDoesNotFitTheBudgetSpillsAndLeavesNothing(int threads, @TempDir Path spills) {
        Scan scan = reader.scan().memoryBudget(BUDGET).threads(threads).spillFolder(spills);
        List<Execution> tight = List.of(new Execution("the file", reader, Plan.AUTO, threads, BUDGET));
        for (AggregateQuery large : List.of(
                grouped(List.of("noise"), false),
                grouped(List.of("label"), false, Aggregate.count()),
                grouped(List.of("region", "serial"), true, Aggregate.sum("amount")),
                grouped(List.of(), false, Aggregate.countDistinct("label")),
                grouped(List.of("region"), false, Aggregate.quantileDisc("noise", 0.5)))) {
            AggregateChecks.assertAggregates(tight, large, rows);
            Scan spilling = large.unordered(scan);
            assertThat(TestFiles.assertAnswer(spilling, TestFiles.read(spilling))
                            .notes())
                    .anyMatch(note -> note.contains("on disk"));
            assertThat(spills).isEmptyDirectory();
        }
    }

    private static AggregateQuery grouped(List<String> keys, boolean rollup, Aggregate... aggregates) {
        return new AggregateQuery(Query.none(), keys, rollup, List.of(aggregates), Query.none());
    }

    private static ScanStats byRegion(Query restriction, Aggregate... aggregates) {
        AggregateQuery query =
                new AggregateQuery(restriction, List.of("region"), false, List.of(aggregates), Query.none());
        AggregateChecks.assertAggregates(Execution.underEveryPlan(new Dice(1), reader), query, rows);
        Scan scan = query.unordered(reader.scan());
        return TestFiles.assertAnswer(scan, TestFiles.read(scan));
    }
}
