package io.staffa.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.hadoop.example.LateFlights;
import io.staffa.reader.StaffaReader;
import io.staffa.table.DataFile;
import io.staffa.table.TableLocation;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.Test;

class OutputFormatTest {
    private static Job copy(String input, String output) throws IOException {
        Job job = Cluster.job(input);
        job.setMapperClass(Mapper.class);
        job.setOutputFormatClass(StaffaOutputFormat.class);
        FileOutputFormat.setOutputPath(job, new Path(output));
        StaffaOutput.schema(job.getConfiguration(), Cluster.rows(0, 0).schema());
        return job;
    }

    private static List<String> files(String folder) {
        return new TableLocation(Cluster.STORAGE, folder)
                .files().stream().map(DataFile::location).toList();
    }

    @Test
    void rollsSortedIndexedFilesOfOneBlockEach() throws Exception {
        Dataset data = Cluster.rows(0, 400_000);
        Cluster.write("/roll/in", data, WriterOptions.defaults());
        Job job = copy("/roll/in", "/roll/out");
        job.setInputFormatClass(StaffaBatchInputFormat.class);
        FileInputFormat.setMinInputSplitSize(job, 1 << 30);
        StaffaOutput.sortBy(job.getConfiguration(), "noise DESC");
        StaffaOutput.indexes(job.getConfiguration(), "inverted:city", "bloom:id");
        assertThat(job.waitForCompletion(false)).isTrue();

        assertThat(files("/roll/out")).hasSizeBetween(3, 6);
        int rows = 0;
        for (String file : files("/roll/out")) {
            assertThat(Cluster.HDFS.getFileSystem().getFileBlockLocations(new Path(file), 0, 1 << 30))
                    .hasSize(1);
            Dataset written = Cluster.read(file);
            assertThat(data.slice(rows, rows + written.rowCount())
                            .sortBy("noise DESC")
                            .firstDifference(written))
                    .isEmpty();
            rows += written.rowCount();
            try (StaffaReader reader = StaffaReader.open(Cluster.STORAGE, file)) {
                assertThat(reader.layout().indexes())
                        .extracting(index -> index.spec().toString())
                        .contains("inverted:city", "bloom:id");
            }
        }
        assertThat(rows).isEqualTo(data.rowCount());
    }

    /** The local runner never retries, so this plays the part of the one that does. */
    @Test
    void onlyTheCommittedAttemptIsSeen() throws Exception {
        Dataset data = Cluster.rows(0, 100);
        Job job = copy("/unused", "/retried");
        StaffaOutput.sortBy(job.getConfiguration(), "noise");
        var committer = new StaffaOutputFormat<>().getOutputCommitter(Cluster.attempt(job, 0));
        committer.setupJob(Cluster.attempt(job, 0));
        for (int number = 0; number < 2; number++) {
            var progress = new AtomicInteger();
            TaskAttemptContext attempt =
                    new TaskAttemptContextImpl(
                            job.getConfiguration(), Cluster.attempt(job, number).getTaskAttemptID()) {
                        @Override
                        public void progress() {
                            progress.incrementAndGet();
                        }
                    };
            StaffaOutputFormat<NullWritable, List<Object>> format = new StaffaOutputFormat<>();
            RecordWriter<NullWritable, List<Object>> writer = format.getRecordWriter(attempt);
            for (List<Object> row : data.rows().subList(0, number == 0 ? 40 : 100)) {
                writer.write(NullWritable.get(), row);
            }
            writer.close(attempt);
            assertThat(progress).hasPositiveValue();
            assertThat(files("/retried")).isEmpty();
            if (number == 1) {
                format.getOutputCommitter(attempt).commitTask(attempt);
            }
        }
        committer.commitJob(Cluster.attempt(job, 0));
        assertThat(Cluster.collect(Cluster.job("/retried"))).isEqualTo(data.rows());
    }

    @Test
    void anEmptyOutputKeepsItsSchema() throws Exception {
        Cluster.write("/empty/in", Cluster.rows(0, 10), WriterOptions.defaults());
        Job job = copy("/empty/in", "/empty/out");
        StaffaInput.filter(job.getConfiguration(), Filter.less("id", 0));
        job.setNumReduceTasks(1);
        assertThat(job.waitForCompletion(false)).isTrue();
        assertThat(files("/empty/out")).hasSize(1);
        assertThat(Cluster.read(files("/empty/out").get(0))).isEqualTo(Cluster.rows(0, 0));
        assertThat(Cluster.collect(Cluster.job("/empty/out"))).isEmpty();
    }

    @Test
    void aBadSortKeyFailsTheSubmission() throws Exception {
        Job job = copy("/unused", "/refused");
        StaffaOutput.sortBy(job.getConfiguration(), "town");
        assertThatThrownBy(job::submit).hasMessageContaining("town");
    }

    @Test
    void theExampleJobCountsLateFlights() throws Exception {
        Dataset flights = Dataset.generate(
                "origin STRING, delay INT", 100, i -> Dataset.row(i % 4 == 0 ? "SFO" : i == 99 ? null : "JFK", i));
        Cluster.write("/flights/2024.staffa", flights, WriterOptions.defaults());
        String[] arguments = {"/flights", "/late"};
        assertThat(ToolRunner.run(Cluster.configuration(), new LateFlights(), arguments))
                .isZero();
        assertThat(Cluster.read(files("/late").get(0)).rows()).containsExactly(List.of("JFK", 29L), List.of("SFO", 9L));
    }
}
