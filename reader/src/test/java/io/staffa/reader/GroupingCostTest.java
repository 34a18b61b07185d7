package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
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
    void whatDoesNotFitTheBudgetIsAClearError(int threads) {
        Scan scan = reader.scan().memoryBudget(BUDGET).threads(threads);
        for (Scan tooLarge : List.of(
                scan.groupBy("noise"),
                scan.groupBy("label").aggregate(Aggregate.count()),
                scan.rollup("region", "serial").aggregate(Aggregate.sum("amount")),
                scan.aggregate(Aggregate.countDistinct("label")),
                scan.groupBy("region").aggregate(Aggregate.quantileDisc("noise", 0.5)))) {
            assertThatThrownBy(tooLarge::rows)
                    .isExactlyInstanceOf(StaffaException.class)
                    .hasMessageContaining("memory");
        }
        assertThat(scan.groupBy("region").aggregate(Aggregate.sum("noise")).rows())
                .hasSize(3);
    }

    private static ScanStats byRegion(Query restriction, Aggregate... aggregates) {
        AggregateQuery query =
                new AggregateQuery(restriction, List.of("region"), false, List.of(aggregates), Query.none());
        AggregateChecks.assertAggregates(Execution.underEveryPlan(new Dice(1), reader), query, rows);
        Scan scan = query.unordered(reader.scan());
        return TestFiles.assertAnswer(scan, TestFiles.read(scan));
    }
}
