package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExactSumsTest {
    private static final BigDecimal GREATEST = new BigDecimal("9".repeat(38));

    @TempDir
    Path folder;

    @Test
    void bigintSumsPassTheRangeOfALong() {
        Dataset data = Dataset.generate(
                "half INT, high BIGINT, low BIGINT", 4000, i -> row(i % 2, Long.MAX_VALUE - i % 2, Long.MIN_VALUE));
        try (StaffaReader reader =
                TestFiles.open(folder, data, WriterOptions.defaults().blockletRows(3000))) {
            Scan sums = reader.scan().aggregate(Aggregate.sum("high"), Aggregate.sum("low"), Aggregate.avg("low"));
            assertThat(values(sums))
                    .containsExactly(
                            new BigDecimal("36893488147419103226000"),
                            new BigDecimal("-36893488147419103232000"),
                            -0x1p63);
            assertThat(values(sums.filter(Filter.equal("half", 0))))
                    .containsExactly(
                            new BigDecimal("18446744073709551614000"),
                            new BigDecimal("-18446744073709551616000"),
                            -0x1p63);
        }
    }

    @Test
    void aSumOfOverThirtyEightDigitsIsAnErrorThoughItsMeanIsNot() {
        Dataset data = Dataset.generate("amount DECIMAL(38,0)", 4, i -> row(GREATEST));
        try (StaffaReader reader = TestFiles.open(folder, data, WriterOptions.defaults())) {
            assertThatThrownBy(() -> values(reader.scan().aggregate(Aggregate.sum("amount"))))
                    .isInstanceOf(StaffaException.class)
                    .hasMessageContainingAll("amount", "38");
            assertThat(values(reader.scan().aggregate(Aggregate.avg("amount")))).containsExactly(1e38);
        }
    }

    @Test
    void aSumThatFitsIsRightThoughItsPartsDoNot() {
        Dataset data = Dataset.generate("amount DECIMAL(38,0)", 21, i -> row(i < 11 ? GREATEST : GREATEST.negate()));
        try (StaffaReader reader =
                TestFiles.open(folder, data, WriterOptions.defaults().blockletRows(8))) {
            assertThat(values(reader.scan().aggregate(Aggregate.sum("amount")))).containsExactly(GREATEST);
        }
    }

    private static List<Object> values(Scan scan) {
        return scan.rows().get(0).values();
    }

    @Test
    void aMeanOfDoublesIsRightThoughTheirSumOverflows() {
        Dataset data = Dataset.generate(
                "big DOUBLE, both DOUBLE, endless DOUBLE",
                4000,
                i -> row(0x1p1023, i < 2000 ? 0x1p1023 : -0x1p1023, i == 9 ? Double.NEGATIVE_INFINITY : 0x1p1023));
        try (StaffaReader reader =
                TestFiles.open(folder, data, WriterOptions.defaults().blockletRows(3000))) {
            for (Plan plan : Plan.values()) {
                Scan scan = reader.scan().plan(plan);
                assertThat(values(scan.aggregate(
                                Aggregate.avg("big"),
                                Aggregate.sum("big"),
                                Aggregate.sum("both"),
                                Aggregate.avg("endless"))))
                        .containsExactly(0x1p1023, Double.POSITIVE_INFINITY, 0.0, Double.NEGATIVE_INFINITY);
            }
        }
    }
}
