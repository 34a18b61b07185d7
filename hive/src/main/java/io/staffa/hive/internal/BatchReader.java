package io.staffa.hive.internal;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;

/** Fills the batches of Hive's vectorised operators. */
public final class BatchReader extends ScanReader<VectorizedRowBatch> {
    private final VectorizedRowBatchCtx context;
    private final Object[] partition;

    private BatchReader(SplitScan scan, VectorizedRowBatchCtx context, Object[] partition) {
        super(scan);
        this.context = context;
        this.partition = partition;
    }

    /** Opens a split of a vectorised job. */
    public static BatchReader open(JobConf job, FileSplit split) throws IOException {
        VectorizedRowBatchCtx context = Utilities.getVectorizedRowBatchCtx(job);
        Object[] partition = new Object[context.getPartitionColumnCount()];
        if (partition.length > 0) {
            VectorizedRowBatchCtx.getPartitionValues(context, job, split, partition);
        }
        return new BatchReader(new SplitScan(job, split), context, partition);
    }

    @Override
    public VectorizedRowBatch createValue() {
        return context.createVectorizedRowBatch();
    }

    @Override
    public boolean next(NullWritable key, VectorizedRowBatch batch) {
        int count = Math.min(available(), batch.getMaxSize());
        if (count == 0) {
            return false;
        }
        batch.reset();
        if (partition.length > 0) {
            context.addPartitionColsToBatch(batch, partition);
        }
        for (int id : scan.projected()) {
            if (id < context.getDataColumnCount() && batch.cols[id] != null) {
                fill(batch, id, count);
            }
        }
        batch.size = count;
        position += count;
        return true;
    }

    private void fill(VectorizedRowBatch batch, int id, int count) {
        var target = batch.cols[id];
        ColumnVector source = scan.vector(id);
        if (source == null) {
            target.noNulls = false;
            target.isRepeating = true;
            target.isNull[0] = true;
            return;
        }
        if (source.mayHaveNulls()) {
            target.noNulls = false;
            for (int i = 0; i < count; i++) {
                target.isNull[i] = source.isNull(position + i);
            }
        }
        if (target instanceof LongColumnVector longs) {
            // Short decimals too: both sides hold them unscaled.
            System.arraycopy(((LongVector) source).values(), position, longs.vector, 0, count);
        } else if (target instanceof DoubleColumnVector doubles) {
            for (int i = 0; i < count; i++) {
                doubles.vector[i] = ((LongVector) source).doubleAt(position + i);
            }
        } else if (target instanceof BytesColumnVector strings) {
            BytesVector bytes = (BytesVector) source;
            for (int i = 0; i < count; i++) {
                strings.setRef(i, bytes.data(), bytes.starts()[position + i], bytes.lengths()[position + i]);
            }
        } else if (target instanceof DecimalColumnVector decimals) {
            for (int i = 0; i < count; i++) {
                if (source.value(position + i) instanceof BigDecimal decimal) {
                    decimals.vector[i].set(HiveDecimal.create(decimal));
                }
            }
        } else {
            TimestampColumnVector times = (TimestampColumnVector) target;
            for (int i = 0; i < count; i++) {
                if (source.value(position + i) instanceof LocalDateTime time) {

                    times.set(i, java.sql.Timestamp.from(time.toInstant(ZoneOffset.UTC)));
                }
            }
        }
    }
}
