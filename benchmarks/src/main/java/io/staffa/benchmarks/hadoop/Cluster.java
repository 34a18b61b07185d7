package io.staffa.benchmarks.hadoop;

import io.staffa.benchmarks.hadoop.JobKind.Answer;
import io.staffa.benchmarks.hadoop.TotalMapper.Totals;
import io.staffa.hadoop.HadoopStorage;
import io.staffa.reader.StaffaReader;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** An HDFS of one DataNode on loopback, whose jobs run in this JVM, one task at a time. */
public final class Cluster implements AutoCloseable {
    private final MiniDFSCluster hdfs;
    private final Configuration jobSettings;

    /** What a job gave and cost, from its submission to its end. */
    public record Outcome(Answer answer, double millis, long bytes, long tasks) {}

    public Cluster(Path scratch) throws IOException {
        hdfs = new MiniDFSCluster.Builder(
                        new Configuration(), scratch.resolve("hdfs").toFile())
                .build();
        hdfs.waitActive();
        jobSettings = new Configuration(hdfs.getConfiguration(0));
        jobSettings.set("hadoop.tmp.dir", scratch.resolve("jobs").toString());
        jobSettings.set(
                "mapreduce.jobtracker.staging.root.dir",
                scratch.resolve("staging").toString());
        jobSettings.setInt("mapreduce.client.completion.pollinterval", 2);
    }

    /** Returns what all of this JVM's HDFS clients have read so far. */
    public static long bytesRead() {
        return FileSystem.getGlobalStorageStatistics().get("hdfs").getLong("bytesRead");
    }

    /** Copies a local file to HDFS, and returns its location. */
    public String upload(Path file) throws IOException {
        FileSystem fileSystem = hdfs.getFileSystem();
        org.apache.hadoop.fs.Path copy =
                fileSystem.makeQualified(new org.apache.hadoop.fs.Path("/" + file.getFileName()));
        fileSystem.copyFromLocalFile(new org.apache.hadoop.fs.Path(file.toUri()), copy);
        return copy.toString();
    }

    public StaffaReader open(String location) {
        return StaffaReader.open(new HadoopStorage(jobSettings), location);
    }

    public Outcome run(JobKind kind, Route route, String location)
            throws IOException, InterruptedException, ClassNotFoundException {
        Job job = Job.getInstance(jobSettings);
        job.getConfiguration().setEnum(TotalMapper.KIND, kind);
        FileInputFormat.setInputPaths(job, location);
        job.setNumReduceTasks(0);
        job.setOutputFormatClass(NullOutputFormat.class);
        route.setUp().accept(job);

        long bytesBefore = bytesRead();
        long start = System.nanoTime();
        if (!job.waitForCompletion(false)) {
            throw new IllegalStateException(route.name() + " failed in the job " + kind.key());
        }
        double millis = (System.nanoTime() - start) / 1e6;
        Counters counters = job.getCounters();
        return new Outcome(
                new Answer(
                        counters.findCounter(Totals.ROWS).getValue(),
                        counters.findCounter(Totals.TOTAL).getValue()),
                millis,
                bytesRead() - bytesBefore,
                counters.findCounter(Totals.TASKS).getValue());
    }

    @Override
    public void close() {
        hdfs.close();
    }
}
