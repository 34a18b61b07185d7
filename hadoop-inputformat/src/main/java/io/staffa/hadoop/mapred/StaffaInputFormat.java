package io.staffa.hadoop.mapred;

import io.staffa.format.Row;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** As {@link io.staffa.hadoop.StaffaInputFormat}. */
public final class StaffaInputFormat extends FileInputFormat<NullWritable, Holder<Row>> {
    @Override
    public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
        return HolderReader.splitsOf(new io.staffa.hadoop.StaffaInputFormat(), job);
    }

    @Override
    public RecordReader<NullWritable, Holder<Row>> getRecordReader(InputSplit split, JobConf job, Reporter reporter) {
        return HolderReader.open(new io.staffa.hadoop.StaffaInputFormat(), split, job, reporter);
    }
}
