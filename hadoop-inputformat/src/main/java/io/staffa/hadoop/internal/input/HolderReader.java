package io.staffa.hadoop.internal.input;

import io.staffa.format.Batch;
import io.staffa.hadoop.mapred.Holder;
import java.util.function.Function;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** A split's records under the {@code mapred} API. */
public final class HolderReader<T> implements RecordReader<NullWritable, Holder<T>> {
    private final SplitReader batches;
    private final Cursor<T> records;

    public HolderReader(InputSplit split, JobConf job, Reporter reporter, Function<Cursor<Batch>, Cursor<T>> shape) {
        Object planned = split instanceof FileSplit range
                ? new org.apache.hadoop.mapreduce.lib.input.FileSplit(
                        range.getPath(), range.getStart(), range.getLength(), null)
                : split;
        this.batches = new SplitReader(planned, job, reporter::incrCounter);
        this.records = shape.apply(batches);
    }

    @Override
    public boolean next(NullWritable key, Holder<T> holder) {
        T record = records.next();
        if (record != null) {
            holder.hold(record);
        }
        return record != null;
    }

    @Override
    public NullWritable createKey() {
        return NullWritable.get();
    }

    @Override
    public Holder<T> createValue() {
        return new Holder<>();
    }

    /** A row has no one place in a columnar file. */
    @Override
    public long getPos() {
        return 0;
    }

    @Override
    public float getProgress() {
        return batches.progress();
    }

    @Override
    public void close() {
        batches.close();
    }
}
