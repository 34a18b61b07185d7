package io.staffa.format.internal.index.inverted;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.value.FloatCodes;
import java.util.List;

/** An inverted index in memory. Of floats that are equal to SQL, the canonical one stands for all. */
record Postings(ColumnVector keys, LongVector ends, LongVector rows) {
    static Postings of(ColumnVector values) {
        Postings postings = new Postings(
                ColumnVector.of(values.type()), new LongVector(DataType.BIGINT), new LongVector(DataType.BIGINT));
        int[] order = RowOrder.of(values, false);
        for (int i = 0; i < order.length; i++) {
            int row = order[i];
            postings.rows.appendLong(row);
            boolean endsValue = !values.isNull(row)
                    && (i + 1 == order.length
                            || values.isNull(order[i + 1])
                            || values.compare(row, values, order[i + 1]) != 0);
            if (endsValue) {
                postings.ends.appendLong(i + 1L);
                if (values instanceof LongVector longs) {
                    ((LongVector) postings.keys)
                            .appendLong(FloatCodes.canonical(values.type().kind(), longs.longAt(row)));
                } else {
                    postings.keys.appendRange(values, row, 1);
                }
            }
        }
        return postings;
    }

    List<ColumnVector> streams() {
        return List.of(keys, ends, rows);
    }
}
