package io.staffa.spark.internal.write;

import io.staffa.spark.internal.types.RowBatcher;
import io.staffa.table.distributed.Spread;
import io.staffa.table.distributed.WriteJob;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import scala.Product2;
import scala.Tuple2;

/** A task's rows, each with the number of its partition. */
final class NumberedRows implements Iterator<Product2<Integer, InternalRow>> {
    private static final long MOST_HELD_BYTES = 8 << 20;

    private final Iterator<InternalRow> rows;
    private final UnsafeProjection toUnsafe;
    private final RowBatcher keys;
    private final Spread spread;
    private final List<InternalRow> held = new ArrayList<>();
    private long heldBytes;
    private int[] partitions = {};
    private int next;

    NumberedRows(Iterator<InternalRow> rows, StructType columns, WriteJob job, Spread spread) {
        this.rows = rows;
        this.toUnsafe = UnsafeProjection.create(columns.asNullable());
        this.keys = new RowBatcher(columns, job.partitionSources());
        this.spread = spread;
    }

    @Override
    public boolean hasNext() {
        return next < partitions.length || rows.hasNext();
    }

    @Override
    public Product2<Integer, InternalRow> next() {
        if (next == partitions.length) {
            held.clear();
            heldBytes = 0;
            partitions = spread.partitionsOf(keys.next(rows, this::hold));
            next = 0;
        }
        return new Tuple2<>(partitions[next], held.get(next++));
    }

    /** Spark reuses rows, so each is copied. Returns whether there is room for more. */
    private boolean hold(InternalRow row) {
        UnsafeRow copy = (row instanceof UnsafeRow unsafe ? unsafe : toUnsafe.apply(row)).copy();
        held.add(copy);
        heldBytes += copy.getSizeInBytes();
        return heldBytes < MOST_HELD_BYTES;
    }
}
