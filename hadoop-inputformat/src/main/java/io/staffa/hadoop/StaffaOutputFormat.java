package io.staffa.hadoop;

import io.staffa.format.Batch;
import io.staffa.format.Row;
import io.staffa.hadoop.internal.output.OutputSettings;
import io.staffa.hadoop.internal.output.RollingWriter;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Writes the files that {@link StaffaOutput} describes, each as one HDFS block, through the job's committer.
 *
 * <p>A value is a {@link Row} or a {@link Batch}, whose columns match by name, or a {@link List} of one row's values
 * in the schema's order. Keys are ignored.
 */
public final class StaffaOutputFormat<K, V> extends FileOutputFormat<K, V> {
    @Override
    public void checkOutputSpecs(JobContext job) throws IOException {
        Path output = getOutputPath(job);
        if (output != null) {
            new TableGuard(job.getConfiguration()).checkWrite(output);
        }
        super.checkOutputSpecs(job);
        OutputSettings.of(job.getConfiguration()).check();
    }

    @Override
    public RecordWriter<K, V> getRecordWriter(TaskAttemptContext context) throws IOException {
        RollingWriter files =
                new RollingWriter(context.getConfiguration(), suffix -> getDefaultWorkFile(context, suffix), context);
        return new RecordWriter<>() {
            @Override
            public void write(K key, V value) throws IOException {
                files.write(value);
            }

            @Override
            public void close(TaskAttemptContext ending) throws IOException {
                files.close();
            }
        };
    }
}
