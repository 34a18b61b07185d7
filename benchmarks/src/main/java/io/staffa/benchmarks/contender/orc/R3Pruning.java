package io.staffa.benchmarks.contender.orc;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.workload.Queries;
import java.math.BigDecimal;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgumentFactory;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DecimalColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.StringColumnStatistics;

/** R3's filters as a search argument, which picks row groups, and as a test of the stripes' statistics. */
final class R3Pruning {
    private static final String FLAG = Queries.text(Queries.R3_FLAG);
    private static final String INSTRUCT = Queries.text(Queries.R3_INSTRUCT);
    private static final String MODE = Queries.text(Queries.R3_MODE);
    private static final HiveDecimal DISCOUNT = HiveDecimal.create(BigDecimal.valueOf(Queries.R3_DISCOUNT, 2));

    private R3Pruning() {}

    static SearchArgument searchArgument() {
        return SearchArgumentFactory.newBuilder()
                .startAnd()
                .equals(Column.RETURN_FLAG.columnName(), PredicateLeaf.Type.STRING, FLAG)
                .equals(Column.SHIP_INSTRUCTIONS.columnName(), PredicateLeaf.Type.STRING, INSTRUCT)
                .equals(Column.LINE_NUMBER.columnName(), PredicateLeaf.Type.LONG, Queries.R3_LINE)
                .equals(Column.SHIP_MODE.columnName(), PredicateLeaf.Type.STRING, MODE)
                .equals(Column.DISCOUNT.columnName(), PredicateLeaf.Type.DECIMAL, new HiveDecimalWritable(DISCOUNT))
                .end()
                .build();
    }

    /** Takes a stripe's statistics, whose first entry is the whole row's. */
    static boolean mayMatch(ColumnStatistics[] stripe) {
        IntegerColumnStatistics lines = (IntegerColumnStatistics) stripe[Column.LINE_NUMBER.position() + 1];
        DecimalColumnStatistics discounts = (DecimalColumnStatistics) stripe[Column.DISCOUNT.position() + 1];
        return lines.getMinimum() <= Queries.R3_LINE
                && lines.getMaximum() >= Queries.R3_LINE
                && spans(stripe, Column.RETURN_FLAG, FLAG)
                && spans(stripe, Column.SHIP_INSTRUCTIONS, INSTRUCT)
                && spans(stripe, Column.SHIP_MODE, MODE)
                && discounts.getMinimum().compareTo(DISCOUNT) <= 0
                && discounts.getMaximum().compareTo(DISCOUNT) >= 0;
    }

    private static boolean spans(ColumnStatistics[] stripe, Column column, String value) {
        StringColumnStatistics strings = (StringColumnStatistics) stripe[column.position() + 1];
        return strings.getLowerBound().compareTo(value) <= 0
                && strings.getUpperBound().compareTo(value) >= 0;
    }
}
