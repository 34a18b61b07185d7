package io.staffa.hadoop;

import io.staffa.format.Batch;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** A split's records under the {@code mapreduce} API. */
final class CursorReader<T> extends RecordReader<NullWritable, T> {
    private final Function<Cursor<Batch>, Cursor<T>> shape;
    private @Nullable TaskBatches batches;
    private Cursor<T> records = () -> null;
    private @Nullable T current;

    CursorReader(Function<Cursor<Batch>, Cursor<T>> shape) {
        this.shape = shape;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {
        batches = new TaskBatches(
                split,
                context.getConfiguration(),
                (name, amount) ->
                        // Outside a task there may be no counters.
                        Optional.ofNullable(context.getCounter(name)).ifPresent(counter -> counter.increment(amount)));
        records = shape.apply(batches);
    }

    @Override
    public boolean nextKeyValue() {
        current = records.next();
        return current != null;
    }

    @Override
    public NullWritable getCurrentKey() {
        return NullWritable.get();
    }

    @Override
    public @Nullable T getCurrentValue() {
        return current;
    }

    @Override
    public float getProgress() {
        return batches == null ? 0 : batches.progress();
    }

    @Override
    public void close() {
        if (batches != null) {
            batches.close();
        }
    }
}
