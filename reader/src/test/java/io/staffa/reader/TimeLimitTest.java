package io.staffa.reader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimeLimitTest {
    @Test
    void everyKindOfQueryEndsOnceItsTimeIsUp(@TempDir Path folder) {
        Path file = folder.resolve("a.staffa");
        try (StaffaWriter writer = StaffaWriter.create(file, Schema.parse("a INT, b INT"))) {
            IntStream.range(0, 5000).forEach(row -> writer.writeRow(row, row % 7));
            writer.commit();
        }
        try (StaffaReader reader = StaffaReader.open(file)) {
            Scan some = reader.scan().filter(Filter.equal("b", 3));
            for (Scan scan : List.of(
                    some, some.orderBy("a DESC").limit(1), some.groupBy("a").threads(2))) {
                assertThatThrownBy(scan.timeLimit(Duration.ZERO)::rows).isInstanceOf(TimeLimitException.class);
                assertThat(scan.timeLimit(Duration.ofSeconds(Long.MAX_VALUE)).rows())
                        .isNotEmpty()
                        .isEqualTo(scan.rows());
            }
        }
    }
}
