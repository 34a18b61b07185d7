package io.staffa.reader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Summary;
import io.staffa.testdata.Values;
import java.math.BigDecimal;
import java.util.List;

/** Compares aggregates with the oracle's, exactly wherever one answer alone is right. */
final class AggregateChecks {
    private AggregateChecks() {}

    /** Checks aggregates over a scan that keeps these rows. */
    static void assertAggregates(Scan scan, List<Aggregate> aggregates, Dataset rows) {
        Scan aggregated = scan.aggregate(aggregates);
        if (aggregates.stream().anyMatch(aggregate -> overflows(aggregate, rows))) {
            assertThatThrownBy(aggregated::rows)
                    .isInstanceOf(StaffaException.class)
                    .hasMessageContaining("38");
            return;
        }
        Dataset answer = TestFiles.read(aggregated);
        assertThat(answer.schema().names())
                .isEqualTo(aggregates.stream().map(Aggregate::name).toList());
        assertThat(answer.rowCount()).isOne();
        for (Aggregate aggregate : aggregates) {
            TestFiles.checking(
                    aggregate, () -> assertValue(answer.column(aggregate.name()).get(0), aggregate, rows));
        }
    }

    private static boolean overflows(Aggregate aggregate, Dataset rows) {
        return aggregate.function() == Aggregate.Function.SUM
                && !isFloating(aggregate, rows)
                && new Summary(rows.column(aggregate.column())).sum() instanceof BigDecimal sum
                && sum.precision() > DataType.MAX_PRECISION;
    }

    private static boolean isFloating(Aggregate aggregate, Dataset rows) {
        return rows.schema().field(aggregate.column()).type().kind().isFloating();
    }

    private static void assertValue(Object actual, Aggregate aggregate, Dataset rows) {
        if (aggregate.column() == null) {
            assertThat(actual).isEqualTo((long) rows.rowCount());
            return;
        }
        List<Object> values = rows.column(aggregate.column());
        Summary summary = new Summary(values);
        boolean floating = isFloating(aggregate, rows);
        switch (aggregate.function()) {
            case COUNT -> assertThat(actual).isEqualTo(summary.count());
            case COUNT_DISTINCT, QUANTILE_DISC -> throw new AssertionError(aggregate);
            case MIN -> assertExtreme(actual, summary.min(), values);
            case MAX -> assertExtreme(actual, summary.max(), values);
            case SUM -> {
                if (floating) {
                    assertNear(actual, summary.sum(), summary.floatingSumError());
                } else {
                    assertThat(actual).isEqualTo(summary.sum());
                }
            }
            case AVG -> assertNear(actual, summary.mean(), floating ? summary.floatingSumError() / summary.count() : 0);
        }
    }

    /** Of values that are equal, such as the two zeros, any that the rows hold is right. */
    static void assertExtreme(Object actual, Object expected, List<Object> values) {
        if (expected == null) {
            assertThat(actual).isNull();
            return;
        }
        boolean right = actual != null
                && Values.compare(actual, expected) == 0
                && values.stream().anyMatch(value -> Values.identical(value, actual));
        assertThat(right)
                .withFailMessage(
                        () -> "expected " + Values.describe(expected) + " but found " + Values.describe(actual))
                .isTrue();
    }

    private static void assertNear(Object actual, Number expected, double error) {
        if (expected == null) {
            assertThat(actual).isNull();
        } else if (Double.isInfinite(error)) {
            // Whether the sum overflows depends on the order of adding.
            assertThat(actual).isInstanceOf(Double.class);
        } else if (Double.isFinite(expected.doubleValue())) {
            double rounded = expected.doubleValue();
            assertThat((Double) actual).isCloseTo(rounded, within(error + 2 * Math.ulp(rounded)));
        } else {
            assertThat(actual).isEqualTo(expected);
        }
    }
}
