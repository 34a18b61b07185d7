package io.staffa.reader;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Batch;
import io.staffa.testdata.Dataset;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Writes files, each of which is verified, and compares answers with the oracle's. */
final class TestFiles {
    private TestFiles() {}

    static Path write(Path file, Dataset data, WriterOptions options) {
        return write(file, data, options, writer -> writer.write(data.toBatch()));
    }

    static Path write(Path file, Dataset data, WriterOptions options, Consumer<StaffaWriter> feed) {
        try (StaffaWriter writer = StaffaWriter.create(file, data.schema(), options)) {
            feed.accept(writer);
            writer.commit();
        }
        try (StaffaReader reader = StaffaReader.open(file)) {
            reader.verify();
        }
        return file;
    }

    static StaffaReader open(Path folder, Dataset data, WriterOptions options) {
        return StaffaReader.open(write(folder.resolve("test.staffa"), data, options));
    }

    static Dataset read(Scan scan) {
        try (Result result = scan.execute()) {
            return Dataset.of(result.schema(), result);
        }
    }

    static Dataset read(Batch batch) {
        return Dataset.of(batch.schema(), batch);
    }

    /** Checks a scan's answer, and returns what it read and skipped. */
    static ScanStats assertAnswer(Scan scan, Dataset expected) {
        try (Result result = scan.execute()) {
            assertSame(Dataset.of(result.schema(), result), expected);
            ScanStats stats = result.stats();
            assertThat(stats.rowsReturned()).as("rows returned").isEqualTo(expected.rowCount());
            assertThat(stats.blockletsRead()).as("blocklets read").isBetween(0L, stats.blockletsTotal());
            long skipped =
                    stats.skips().stream().mapToLong(ScanStats.Skip::zones).sum();
            assertThat(skipped + stats.zonesRead() + stats.zonesFromMetadata())
                    .as("each zone counts at most once in %s", stats)
                    .isLessThanOrEqualTo(stats.zonesTotal());
            return stats;
        }
    }

    static void assertSame(Dataset actual, Dataset expected) {
        expected.firstDifference(actual).ifPresent(difference -> {
            throw new AssertionError(difference);
        });
    }

    static long zonesSkipped(ScanStats stats, String level) {
        return stats.skips().stream()
                .filter(skip -> skip.level().contains(level))
                .mapToLong(ScanStats.Skip::zones)
                .sum();
    }

    /** Runs a check, and says what it was about if it fails. */
    static void checking(Object subject, Runnable check) {
        try {
            check.run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(subject + "\n" + e.getMessage(), e);
        }
    }
}
