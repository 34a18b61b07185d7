package io.staffa.spark.internal.spatial;

import io.staffa.format.internal.wire.FilterCodec;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.internal.Schemas;
import io.staffa.spark.internal.types.SparkBatches;
import io.staffa.table.JoinSide;
import io.staffa.table.Table;
import java.io.IOException;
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
 * @param filter as {@link FilterCodec} writes it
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

    Bound bind(Table table) throws IOException {
        Schema stored = table.schema();
        SparkBatches batches = new SparkBatches(scanned, stored);
        Schema selected = Schemas.select(
                stored, batches.storedIn(stored).stream().map(Field::name).toList());
        JoinSide side = JoinSide.of(table).on(geometry).select(selected.names()).filter(FilterCodec.decode(filter));
        return new Bound(side, selected, batches, picks);
    }
}
