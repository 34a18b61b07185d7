package io.staffa.reader;

import static io.staffa.reader.TestFiles.zonesSkipped;
import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each index level skips what it can. The file has 8 blocklets of 16 zones, and most of its bytes are noise. */
class SkippingTest {
    private static final int ZONE = 1024;
    private static final int BLOCKLET = 16 * ZONE;
    private static final int ZONES = 128;

    private static Dataset rows;
    private static Path file;

    private StaffaReader reader;
    private long bytesToOpen;

    @BeforeAll
    static void writeFile(@TempDir Path folder) {
        Dice dice = new Dice(1);
        rows = Dataset.generate(
                "region INT, serial INT, clock INT, tag INT, noise BIGINT, payload BINARY",
                ZONES * ZONE,
                // Every zone holds the least and the greatest tag, so bounds cannot find the rare one between.
                i -> row(
                        i / 50_000,
                        i % 50_000,
                        i,
                        i % 40_000 == 7 ? 5 : 2 * dice.below(6),
                        dice.bits(),
                        dice.bytes(16)));
        file = TestFiles.write(
                folder.resolve("skipping.staffa"),
                rows,
                WriterOptions.defaults()
                        .sortBy("region, serial")
                        .blockletRows(BLOCKLET)
                        .index("inverted:tag"));
    }

    @BeforeEach
    void open() {
        reader = StaffaReader.open(file);
        bytesToOpen = reader.ioStats().bytesRead();
    }

    @AfterEach
    void close() {
        reader.close();
    }

    @Test
    void oneSmallReadOpensTheFile() {
        assertThat(reader.ioStats().readCalls()).isOne();
        assertThat(reader.ioStats().bytesTotal()).isEqualTo(file.toFile().length());
        assertThat(bytesToOpen).isLessThan(reader.ioStats().bytesTotal() / 40);
    }

    @Test
    void aFullScanReadsEverythingAboutOnce() {
        ScanStats stats = TestFiles.assertAnswer(reader.scan(), rows);
        assertThat(List.of(stats.blockletsTotal(), stats.blockletsRead())).containsOnly(8L);
        assertThat(List.of(stats.zonesTotal(), stats.zonesRead())).containsOnly((long) ZONES);
        assertThat(percentRead()).isBetween(90.0, 105.0);
        assertThat(reader.ioStats().bytesRead() / reader.ioStats().readCalls())
                .as("bytes per call, against pages of 4 KiB")
                .isGreaterThan(4 * 4096);
    }

    @Test
    void unselectedColumnsAreNotRead() {
        TestFiles.assertAnswer(reader.scan().select("tag"), rows.select(List.of("tag")));
        assertThat(percentRead()).isLessThan(5);
    }

    @Test
    void fileBoundsRuleOutEverything() {
        ScanStats stats = run(Filter.less("clock", 0), Plan.AUTO);
        assertThat(zonesSkipped(stats, "file min/max")).isEqualTo(ZONES);
        assertThat(stats.blockletsRead()).isZero();
        assertThat(percentRead()).isZero();
    }

    @Test
    void blockletAndZoneBoundsLeaveOneZone() {
        ScanStats stats = run(Filter.between("clock", 40 * ZONE + 5, 40 * ZONE + 9), Plan.SCAN);
        assertThat(zonesSkipped(stats, "blocklet min/max")).isEqualTo(7 * 16);
        assertThat(zonesSkipped(stats, "zone min/max")).isEqualTo(15);
        assertThat(List.of(stats.blockletsRead(), stats.zonesRead())).containsOnly(1L);
        assertThat(percentRead()).isLessThan(2);
    }

    @Test
    void theSortKeyFindsAPrefixAndARangeOfTheNextColumn() {
        ScanStats stats =
                run(Filter.and(Filter.equal("region", 1), Filter.between("serial", 20_000, 20_010)), Plan.SCAN);
        assertThat(zonesSkipped(stats, "sort key")).isGreaterThanOrEqualTo(7 * 16);
        assertThat(stats.zonesRead()).isOne();
        assertThat(percentRead()).isLessThan(2);
    }

    @Test
    void anInvertedIndexFindsWhatBoundsCannot() {
        Filter rare = Filter.equal("tag", 5);
        ScanStats indexed = run(rare, Plan.INDEX);
        assertThat(zonesSkipped(indexed, "inverted")).isPositive();
        assertThat(indexed.zonesRead()).isEqualTo(4);
        assertThat(run(rare, Plan.AUTO).zonesRead()).isEqualTo(4);

        ScanStats scanned = run(rare, Plan.SCAN);
        assertThat(zonesSkipped(scanned, "inverted")).isZero();
        assertThat(scanned.zonesRead()).isGreaterThanOrEqualTo(4 * 16);
    }

    @Test
    void otherColumnsAreReadOnlyWhereRowsSurvive() {
        run(Filter.equal("tag", 5), Plan.SCAN);
        assertThat(percentRead()).isLessThan(10);
    }

    @Test
    void wholeZonesAreCountedFromMetadata() {
        Scan scan = reader.scan().filter(Filter.greaterOrEqual("clock", 100)).aggregate(Aggregate.count());
        try (Result result = scan.execute()) {
            assertThat(Dataset.of(result.schema(), result).rows()).containsExactly(row(ZONES * ZONE - 100L));
            assertThat(result.stats().zonesRead()).isOne();
            assertThat(result.stats().zonesFromMetadata()).isEqualTo(ZONES - 1);
        }
    }

    @Test
    void aLimitStopsTheScan() {
        assertThat(TestFiles.assertAnswer(reader.scan().limit(10), rows.slice(0, 10))
                        .zonesRead())
                .isOne();
        assertThat(percentRead()).isLessThan(15);
    }

    @Test
    void aLookupOrAFetchReadsAFewPages() {
        TestFiles.assertSame(TestFiles.read(reader.lookup(1, 12_345)), rows.fetch(62_345));
        assertThat(percentRead()).isLessThan(1);
        TestFiles.assertSame(TestFiles.read(reader.fetch(100_000)), rows.fetch(100_000));
        assertThat(percentRead()).isLessThan(2);
    }

    private ScanStats run(Filter filter, Plan plan) {
        return TestFiles.assertAnswer(reader.scan().filter(filter).plan(plan), rows.filter(filter));
    }

    private double percentRead() {
        return 100.0
                * (reader.ioStats().bytesRead() - bytesToOpen)
                / reader.ioStats().bytesTotal();
    }
}
