package io.staffa.hive;

import io.staffa.hive.internal.BatchReader;
import io.staffa.hive.internal.RowReader;
import io.staffa.hive.internal.SplitScan;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedSupport;
import org.apache.hadoop.hive.ql.io.SelfDescribingInputFormatInterface;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** Reads any byte range of a table's file, as rows or as batches. Hive caches instances, so it holds no state. */
public final class StaffaHiveInputFormat extends FileInputFormat<NullWritable, Writable>
        implements VectorizedInputFormatInterface, SelfDescribingInputFormatInterface {
    @Override
    @SuppressWarnings("unchecked") // Hive asks one class for both kinds of value.
    public RecordReader<NullWritable, Writable> getRecordReader(InputSplit split, JobConf job, Reporter reporter)
            throws IOException {
        FileSplit range = (FileSplit) split;
        RecordReader<NullWritable, ? extends Writable> reader = Utilities.getIsVectorized(job)
                ? BatchReader.open(job, range)
                : new RowReader(new SplitScan(job, range));
        return (RecordReader<NullWritable, Writable>) reader;
    }

    @Override
    public VectorizedSupport.Support[] getSupportedFeatures() {
        return new VectorizedSupport.Support[0];
    }
}
