package io.staffa.hadoop.mapred;

import io.staffa.format.Batch;
import io.staffa.hadoop.internal.input.HolderReader;
import io.staffa.hadoop.internal.input.Inputs;
import io.staffa.hadoop.internal.input.SplitPlanner;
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
        return SplitPlanner.plan(Inputs.of(job)).toArray(new InputSplit[0]);
    }

    @Override
    public RecordReader<NullWritable, Holder<Batch>> getRecordReader(InputSplit split, JobConf job, Reporter reporter) {
        return new HolderReader<>(split, job, reporter, batches -> batches);
    }
}
