package io.staffa.reader;

import static io.staffa.reader.TestFiles.checking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Group;
import io.staffa.testdata.Summary;
import io.staffa.testdata.Values;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;

/** Compares aggregates with the oracle's, exactly wherever one answer alone is right. */
final class AggregateChecks {
    private AggregateChecks() {}

    /** Checks aggregates over a scan that keeps these rows. */
    static void assertAggregates(Scan scan, List<Aggregate> aggregates, Dataset rows) {
        AggregateQuery query = AggregateQuery.totals(Query.none(), aggregates);
        assertGroups(TestFiles.read(query.unordered(scan)), query, query.groups(rows));
    }

    /**
     * Checks the first execution against the oracle, and every other against the first, bit for bit. The order is
     * checked on those same values, since float sums that are nearly equal have no one right order.
     */
    static void assertAggregates(List<Execution> executions, AggregateQuery query, Dataset rows) {
        List<Group> groups = query.groups(rows);
        List<Aggregate> aggregates = query.aggregates();
        if (groups.stream().anyMatch(group -> aggregates.stream().anyMatch(sum -> overflows(sum, group.rows())))) {
            Execution.checkEach(
                    executions,
                    query,
                    scan -> assertThatThrownBy(query.unordered(scan)::rows)
                            .isInstanceOf(StaffaException.class)
                            .hasMessageContaining("38"));
            return;
        }
        Execution first = executions.get(0);
        checking(first + ": " + query, () -> {
            Dataset answer = TestFiles.read(query.unordered(first.scan()));
            assertGroups(answer, query, groups);
            Dataset ordered = query.ending().onRows().apply(answer);
            Execution.checkEach(
                    executions,
                    "against the first answer",
                    scan -> TestFiles.assertAnswer(query.ending().onScan().apply(query.unordered(scan)), ordered));
        });
    }

    private static void assertGroups(Dataset answer, AggregateQuery query, List<Group> groups) {
        assertThat(answer.schema().names()).isEqualTo(query.resultNames());
        assertThat(answer.rowCount()).as("groups").isEqualTo(groups.size());
        for (int i = 0; i < groups.size(); i++) {
            Group group = groups.get(i);
            Iterator<Object> actual = answer.rows().get(i).iterator();
            checking(group, () -> {
                group.key().forEach(value -> assertKey(actual.next(), value));
                for (Aggregate aggregate : query.aggregates()) {
                    checking(aggregate, () -> assertValue(actual.next(), aggregate, group.rows()));
                }
            });
        }
    }

    /** Which NaN stands for a group of them is left open. */
    private static void assertKey(Object actual, Object expected) {
        boolean nan = actual instanceof Number number && Double.isNaN(number.doubleValue());
        assertIdentical(nan ? Values.canonical(actual) : actual, expected);
    }

    private static void assertIdentical(Object actual, Object expected) {
        if (!Values.identical(actual, expected)) {
            throw new AssertionError("expected " + Values.describe(expected) + " but found " + Values.describe(actual));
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
            case COUNT_DISTINCT -> assertThat(actual).isEqualTo(summary.countDistinct());
            case QUANTILE_DISC -> assertIdentical(actual, summary.quantileDisc(aggregate.fraction()));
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
