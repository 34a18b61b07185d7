package io.staffa.hadoop;

import io.staffa.format.Row;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * Gives mappers the rows of Staffa files and folders, narrowed by {@link StaffaInput}. As with any Hadoop value, a row
 * is valid until the next one is read.
 */
public final class StaffaInputFormat extends FileInputFormat<NullWritable, Row> {
    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
        return Inputs.of(job).splits();
    }

    @Override
    public RecordReader<NullWritable, Row> createRecordReader(InputSplit split, TaskAttemptContext context) {
        return new CursorReader<>(RowCursor::new);
    }
}
