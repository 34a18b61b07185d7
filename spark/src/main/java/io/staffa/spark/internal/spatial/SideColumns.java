package io.staffa.spark.internal.spatial;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.spark.internal.types.SparkBatches;
import io.staffa.table.JoinSide;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * What a task knows of one side of a join.
 *
 * @param schema the table's, as text
 * @param scanned the columns that are read, in Spark's types
 * @param picks for each column that the side gives to a pair, its position among those
 * @param filter as {@link Filter#encode} writes it
 */
record SideColumns(String schema, StructType scanned, List<Integer> picks, String geometry, String filter)
        implements Serializable {
    /** The side, ready to be joined and shown to Spark. */
    record Bound(JoinSide side, Schema selected, SparkBatches batches, List<Integer> picks) {
        /** Returns the side's columns of some pairs, in which they start at a position. */
        Stream<org.apache.spark.sql.vectorized.ColumnVector> view(Batch pairs, int first) {
            List<ColumnVector> own = IntStream.range(first, first + selected.size())
                    .mapToObj(pairs::column)
                    .toList();
            ColumnarBatch views = batches.view(new Batch(selected, own));
            return picks.stream().map(views::column);
        }
    }

    /** Takes all the side's rows, and their columns. */
    Bound bind(JoinSide rows, Schema stored) {
        SparkBatches batches = new SparkBatches(scanned, stored);
        Schema selected =
                stored.select(batches.storedIn(stored).stream().map(Field::name).toList());
        JoinSide side = rows.on(geometry).select(selected.names()).filter(Filter.decode(filter));
        return new Bound(side, selected, batches, picks);
    }
}
