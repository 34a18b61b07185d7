package io.staffa.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Batch;
import io.staffa.format.Row;
import io.staffa.format.storage.Storage;
import io.staffa.reader.StaffaReader;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** One HDFS of two DataNodes on loopback, shared by all tests, and the jobs that they run on it. */
final class Cluster {
    static final MiniDFSCluster HDFS = start();
    static final Storage STORAGE = new HadoopStorage(configuration());

    private static final List<List<Object>> COLLECTED = Collections.synchronizedList(new ArrayList<>());

    private Cluster() {}

    /** Keeps the rows, which works because local tasks run in this JVM. */
    static final class Collector extends Mapper<NullWritable, Object, NullWritable, NullWritable> {
        @Override
        protected void map(NullWritable key, Object value, Context context) {
            (value instanceof Batch batch ? batch : List.of((Row) value)).forEach(row -> COLLECTED.add(row.values()));
        }
    }

    private static MiniDFSCluster start() {
        File folder = new File("target/cluster").getAbsoluteFile();
        Configuration settings = new Configuration();
        settings.setInt("dfs.replication", 2);
        // Otherwise the busier node gets no replica.
        settings.setBoolean("dfs.namenode.redundancy.considerLoad", false);
        settings.setInt("dfs.blocksize", 1 << 20);
        try {
            MiniDFSCluster cluster =
                    new MiniDFSCluster.Builder(settings, folder).numDataNodes(2).build();
            cluster.waitActive();
            return cluster;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Configuration configuration() {
        return LocalJobs.configure(new Configuration(HDFS.getConfiguration(0)));
    }

    /** Returns rows in the order of {@code id}, with a {@code noise} that does not compress. */
    static Dataset rows(int from, int count) {
        Dice dice = new Dice(from);
        return Dataset.generate(
                "id BIGINT, city STRING, noise BIGINT",
                count,
                i -> Dataset.row((long) from + i, i % 11 == 0 ? null : "city " + i % 7, dice.bits()));
    }

    static void write(String location, Dataset data, WriterOptions options) {
        try (StaffaWriter writer = StaffaWriter.create(STORAGE, location, data.schema(), options)) {
            writer.write(data.toBatch());
            writer.commit();
        }
    }

    static Dataset read(String location) {
        try (StaffaReader reader = StaffaReader.open(STORAGE, location)) {
            reader.verify();
            return Dataset.of(reader.schema(), reader.scan().rows());
        }
    }

    static Job job(String input) throws IOException {
        Job job = Job.getInstance(configuration());
        FileInputFormat.setInputPaths(job, input);
        job.setInputFormatClass(StaffaInputFormat.class);
        job.setMapperClass(Collector.class);
        job.setNumReduceTasks(0);
        job.setOutputFormatClass(NullOutputFormat.class);
        return job;
    }

    /** Runs a job and returns its rows, ordered by the BIGINT in their first column. */
    static List<List<Object>> collect(Job job) throws Exception {
        COLLECTED.clear();
        assertThat(job.waitForCompletion(false)).isTrue();
        return COLLECTED.stream()
                .sorted(Comparator.comparing(row -> (Long) row.get(0)))
                .toList();
    }

    static TaskAttemptContext attempt(Job job, int number) {
        return new TaskAttemptContextImpl(
                job.getConfiguration(), TaskAttemptID.forName("attempt_1_0001_m_000000_" + number));
    }

    static List<List<Object>> read(Job job, InputSplit split) throws Exception {
        List<List<Object>> rows = new ArrayList<>();
        TaskAttemptContext context = attempt(job, 0);
        try (RecordReader<NullWritable, Row> reader = new StaffaInputFormat().createRecordReader(split, context)) {
            reader.initialize(split, context);
            while (reader.nextKeyValue()) {
                rows.add(reader.getCurrentValue().values());
            }
            assertThat(reader.getProgress()).isEqualTo(1);
        }
        return rows;
    }

    static long bytesRead() {
        return FileSystem.getGlobalStorageStatistics().get("hdfs").getLong("bytesRead");
    }
}
