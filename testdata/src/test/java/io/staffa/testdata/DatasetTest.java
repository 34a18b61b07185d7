package io.staffa.testdata;

import static io.staffa.format.Filter.and;
import static io.staffa.format.Filter.equal;
import static io.staffa.format.Filter.greater;
import static io.staffa.format.Filter.in;
import static io.staffa.format.Filter.less;
import static io.staffa.format.Filter.like;
import static io.staffa.format.Filter.not;
import static io.staffa.format.Filter.or;
import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class DatasetTest {
    private static final Dataset DATA = new Dataset(
            Schema.parse("id INT, n INT, f FLOAT, d DECIMAL(3,1), s STRING"),
            List.of(
                    row(0, 2, 0f, new BigDecimal("0.1"), "a%c"),
                    row(1, null, Float.NaN, new BigDecimal("1.0"), "abc"),
                    row(2, 1, -0f, null, "a🌋c"),
                    row(3, 2, 0.1f, new BigDecimal("2.0"), ""),
                    row(4, null, null, null, null)));

    @Test
    void sortIsStableWithNullLastInBothDirections() {
        assertThat(DATA.sortBy("n").column("id")).containsExactly(2, 0, 3, 1, 4);
        assertThat(DATA.sortBy("n DESC").column("id")).containsExactly(0, 3, 2, 1, 4);
        assertThat(DATA.sortBy("f").column("id")).containsExactly(0, 2, 3, 1, 4);
        assertThat(DATA.sortBy("n DESC, d DESC").column("id")).containsExactly(3, 0, 2, 1, 4);
    }

    @Test
    void unknownIsNeitherTrueNorFalse() {
        assertThat(ids(not(equal("n", 2)))).containsExactly(2);
        assertThat(ids(not(equal("n", null)))).isEmpty();
        assertThat(ids(not(Filter.notDistinctFrom("n", 2)))).containsExactly(1, 2, 4);
        assertThat(ids(Filter.isNull("n"))).containsExactly(1, 4);
        assertThat(ids(or(equal("n", 1), equal("id", 4)))).containsExactly(2, 4);
        assertThat(ids(not(and(equal("n", 2), equal("id", 4))))).containsExactly(0, 1, 2, 3);
        assertThat(ids(in("n", 1, null))).containsExactly(2);
        assertThat(ids(not(in("n", 1, null)))).isEmpty();
        assertThat(ids(not(in("n", List.of())))).hasSize(5);
        assertThat(ids(and())).hasSize(5);
        assertThat(ids(or())).isEmpty();
    }

    @Test
    void literalsAreNeverCastDownExceptToTheNearestFloat() {
        assertThat(ids(less("n", 1.5))).containsExactly(2);
        assertThat(ids(equal("n", (1L << 32) + 2))).isEmpty();
        assertThat(ids(less("n", Double.NaN))).containsExactly(0, 2, 3);
        assertThat(ids(equal("d", 0.1))).containsExactly(0);
        assertThat(ids(equal("f", 0.1))).containsExactly(3);
        assertThat(ids(equal("f", 0))).containsExactly(0, 2);
        assertThat(ids(greater("f", Double.POSITIVE_INFINITY))).containsExactly(1);
    }

    @Test
    void columnsCompareWithEachOther() {
        Dataset tenths =
                Dataset.generate("d DECIMAL(1,1), f FLOAT, w DOUBLE", 1, i -> row(new BigDecimal("0.1"), 0.1f, 0.1));
        assertThat(tenths.filter(new Filter.ColumnComparison("d", Filter.Operator.EQUAL, "f"))
                        .rows())
                .hasSize(1);
        assertThat(tenths.filter(new Filter.ColumnComparison("w", Filter.Operator.EQUAL, "f"))
                        .rows())
                .isEmpty();
        assertThat(ids(new Filter.ColumnComparison("n", Filter.Operator.GREATER, "d")))
                .containsExactly(0);
        assertThat(ids(new Filter.ColumnComparison("n", Filter.Operator.NOT_DISTINCT, "d")))
                .containsExactly(3, 4);
    }

    @Test
    void likeMatchesWholeTextByCodePoints() {
        assertThat(ids(like("s", "a_c"))).containsExactly(0, 1, 2);
        assertThat(ids(like("s", "a__c"))).isEmpty();
        assertThat(ids(like("s", "a\\%c"))).containsExactly(0);
        assertThat(ids(like("s", "%\\b%"))).containsExactly(1);
        assertThat(ids(like("s", "%%"))).containsExactly(0, 1, 2, 3);
        assertThat(ids(like("s", "ab"))).isEmpty();
        assertThat(ids(not(like("s", "_%")))).containsExactly(3);
    }

    @Test
    void fetchesSelectsAndSlices() {
        assertThat(DATA.fetch(3, 1, 3, 0).select(List.of("n", "ID")).slice(1, 9).rows())
                .containsExactly(row(null, 1), row(2, 3), row(2, 0));
    }

    @Test
    void findsTheFirstDifference() {
        Dataset floats = DATA.select(List.of("f"));
        assertThat(DATA.firstDifference(DATA)).isEmpty();
        assertThat(DATA.firstDifference(DATA.slice(0, 4))).hasValue("expected 5 rows and found 4");
        assertThat(DATA.firstDifference(floats)).isPresent();
        assertThat(floats.fetch(1, 0).firstDifference(floats.fetch(1, 2)))
                .hasValue("expected 2 rows and found 2; in row 1, f FLOAT should be 0.0:Float but is -0.0:Float");
    }

    private static List<Object> ids(Filter filter) {
        return DATA.filter(filter).column("id");
    }
}
