package io.staffa.hadoop;

import io.staffa.format.Batch;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** As {@link StaffaInputFormat}, but gives batches of rows, which is faster. Each is valid until the next is read. */
public final class StaffaBatchInputFormat extends FileInputFormat<NullWritable, Batch> {
    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
        return Inputs.of(job).splits();
    }

    @Override
    public RecordReader<NullWritable, Batch> createRecordReader(InputSplit split, TaskAttemptContext context) {
        return new CursorReader<>(batches -> batches);
    }
}
