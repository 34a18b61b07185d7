package io.staffa.hive;

import io.staffa.hadoop.TableGuard;
import io.staffa.hive.internal.TableWriter;
import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Writes one file where Hive asks for it. Hive commits it to the table. */
public final class StaffaHiveOutputFormat implements HiveOutputFormat<NullWritable, Writable> {
    @Override
    public FileSinkOperator.RecordWriter getHiveRecordWriter(
            JobConf job,
            Path path,
            Class<? extends Writable> valueClass,
            boolean compressed,
            Properties table,
            @Nullable Progressable progress) {
        new TableGuard(job).checkWrite(path);
        return new TableWriter(job, path, table, progress == null ? Reporter.NULL : progress);
    }

    @Override
    public RecordWriter<NullWritable, Writable> getRecordWriter(
            FileSystem fileSystem, JobConf job, String name, Progressable progress) throws IOException {
        throw new IOException("Outside Hive, write with io.staffa.hadoop.mapred.StaffaOutputFormat");
    }

    @Override
    public void checkOutputSpecs(FileSystem fileSystem, JobConf job) {
        // Hive chooses and prepares the folder.
    }
}
