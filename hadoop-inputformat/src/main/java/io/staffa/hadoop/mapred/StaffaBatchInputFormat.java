package io.staffa.hadoop.mapred;

import io.staffa.format.Batch;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** As {@link io.staffa.hadoop.StaffaBatchInputFormat}. */
public final class StaffaBatchInputFormat extends FileInputFormat<NullWritable, Holder<Batch>> {
    @Override
    public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
        return HolderReader.splitsOf(new io.staffa.hadoop.StaffaBatchInputFormat(), job);
    }

    @Override
    public RecordReader<NullWritable, Holder<Batch>> getRecordReader(InputSplit split, JobConf job, Reporter reporter) {
        return HolderReader.open(new io.staffa.hadoop.StaffaBatchInputFormat(), split, job, reporter);
    }
}
