package io.staffa.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.hadoop.mapred.Holder;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.junit.jupiter.api.Test;

class MapredTest {
    static final class Unwrap extends MapReduceBase implements Mapper<NullWritable, Holder<?>, NullWritable, Object> {
        @Override
        public void map(
                NullWritable key, Holder<?> record, OutputCollector<NullWritable, Object> output, Reporter reporter)
                throws IOException {
            output.collect(key, record.value());
        }
    }

    @Test
    void copiesRowsAndBatches() throws Exception {
        Dataset data = Cluster.rows(0, 5_000);
        Cluster.write("/mapred/in", data, WriterOptions.defaults().blockletRows(1_000));
        Filter filter = Filter.and(Filter.greaterOrEqual("id", 2_000), Filter.equal("city", "city 3"));
        Dataset expected = data.filter(filter).select(List.of("id", "noise"));
        for (var format : List.of(
                io.staffa.hadoop.mapred.StaffaInputFormat.class,
                io.staffa.hadoop.mapred.StaffaBatchInputFormat.class)) {
            String output = "/mapred/" + format.getSimpleName();
            JobConf job = new JobConf(Cluster.configuration());
            job.setInputFormat(format);
            FileInputFormat.setInputPaths(job, "/mapred/in");
            StaffaInput.select(job, "noise", "id");
            StaffaInput.filter(job, filter);
            job.setMapperClass(Unwrap.class);
            job.setNumReduceTasks(0);
            job.setOutputFormat(io.staffa.hadoop.mapred.StaffaOutputFormat.class);
            FileOutputFormat.setOutputPath(job, new Path(output));
            StaffaOutput.schema(job, expected.schema());
            var counters = JobClient.runJob(job).getCounters();
            assertThat(counters.getCounter(StaffaCounter.BLOCKLETS_SKIPPED)).isEqualTo(2);
            assertThat(Cluster.collect(Cluster.job(output))).isEqualTo(expected.rows());
        }
    }

    @Test
    void readsPlainByteRanges() throws IOException {
        Dataset data = Cluster.rows(0, 50);
        Cluster.write("/mapred/ranges", data, WriterOptions.defaults().blockletRows(7));
        JobConf job = new JobConf(Cluster.configuration());
        List<List<Object>> rows = new ArrayList<>();
        long length = Cluster.STORAGE.stat("/mapred/ranges").orElseThrow().length();
        for (long start = 0; start < length; start += 301) {
            FileSplit split = new FileSplit(new Path("/mapred/ranges"), start, 301, new String[0]);
            try (var reader =
                    new io.staffa.hadoop.mapred.StaffaInputFormat().getRecordReader(split, job, Reporter.NULL)) {
                Holder<Row> row = reader.createValue();
                while (reader.next(reader.createKey(), row)) {
                    rows.add(row.value().values());
                }
            }
        }
        assertThat(rows).isEqualTo(data.rows());
    }
}
