package io.staffa.hadoop.mapred;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** The records of a {@code mapreduce} format under the {@code mapred} API. */
final class HolderReader<T> implements RecordReader<NullWritable, Holder<T>> {
    private final org.apache.hadoop.mapreduce.RecordReader<NullWritable, T> records;

    private HolderReader(org.apache.hadoop.mapreduce.RecordReader<NullWritable, T> records) {
        this.records = records;
    }

    /** Staffa's splits suit both APIs. */
    static InputSplit[] splitsOf(InputFormat<?, ?> format, JobConf job) throws IOException {
        try {
            return format.getSplits(new JobContextImpl(job, new JobID())).stream()
                    .map(InputSplit.class::cast)
                    .toArray(InputSplit[]::new);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    static <T> HolderReader<T> open(InputFormat<NullWritable, T> format, InputSplit given, JobConf job, Reporter task) {
        var split = given instanceof FileSplit range
                ? new org.apache.hadoop.mapreduce.lib.input.FileSplit(
                        range.getPath(), range.getStart(), range.getLength(), null)
                : (org.apache.hadoop.mapreduce.InputSplit) given;
        TaskAttemptContext context = new TaskAttemptContextImpl(job, new TaskAttemptID()) {
            @Override
            public Counter getCounter(Enum<?> name) {
                return task.getCounter(name);
            }
        };
        try {
            var records = format.createRecordReader(split, context);
            records.initialize(split, context);
            return new HolderReader<>(records);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new UncheckedIOException(interrupted());
        }
    }

    @Override
    public boolean next(NullWritable key, Holder<T> holder) throws IOException {
        try {
            boolean found = records.nextKeyValue();
            if (found) {
                holder.hold(records.getCurrentValue());
            }
            return found;
        } catch (InterruptedException e) {
            throw interrupted();
        }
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
    public float getProgress() throws IOException {
        try {
            return records.getProgress();
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    @Override
    public void close() throws IOException {
        records.close();
    }

    private static IOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException();
    }
}
