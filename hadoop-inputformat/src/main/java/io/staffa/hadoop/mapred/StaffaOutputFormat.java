package io.staffa.hadoop.mapred;

import io.staffa.hadoop.TableGuard;
import io.staffa.hadoop.internal.output.OutputSettings;
import io.staffa.hadoop.internal.output.RollingWriter;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.Progressable;

/** As {@link io.staffa.hadoop.StaffaOutputFormat}. */
public final class StaffaOutputFormat<K, V> extends FileOutputFormat<K, V> {
    @Override
    public void checkOutputSpecs(FileSystem ignored, JobConf job) throws IOException {
        Path output = getOutputPath(job);
        if (output != null) {
            new TableGuard(job).checkWrite(output);
        }
        super.checkOutputSpecs(ignored, job);
        OutputSettings.of(job).check();
    }

    @Override
    public RecordWriter<K, V> getRecordWriter(FileSystem ignored, JobConf job, String name, Progressable progress)
            throws IOException {
        RollingWriter files = new RollingWriter(job, suffix -> getTaskOutputPath(job, name + suffix), progress);
        return new RecordWriter<>() {
            @Override
            public void write(K key, V value) throws IOException {
                files.write(value);
            }

            @Override
            public void close(Reporter reporter) throws IOException {
                files.close();
            }
        };
    }
}
