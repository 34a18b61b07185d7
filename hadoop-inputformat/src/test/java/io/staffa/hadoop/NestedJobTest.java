package io.staffa.hadoop;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Jobs that copy arrays, maps and structs, with a projection and a filter on struct fields. */
class NestedJobTest {
    private static final String INPUT = "/nested/in";
    private static final String LISTS = "grid ARRAY<ARRAY<INT>>, tags MAP<STRING, STRUCT<n INT>>";

    @BeforeAll
    static void writeInput() {
        Dataset data = Dataset.generate(
                "id BIGINT, ship STRUCT<day INT, city STRING>, " + LISTS,
                3_000,
                i -> row((long) i, i % 7 == 0 ? null : Map.of("day", i, "city", city(i)), grid(i), tags(i)));
        Cluster.write(INPUT, data, WriterOptions.defaults().blockletRows(1_000));
    }

    private static String city(int i) {
        return "city " + i % 5;
    }

    private static Object grid(int i) {
        return row(null, List.of(), row(null, List.of(), row(i, null))).get(i % 3);
    }

    private static Object tags(int i) {
        return row(null, Map.of(), Collections.singletonMap("a", null), Map.of("b", Map.of("n", i)))
                .get(i % 4);
    }

    private static void configure(Configuration job) {
        StaffaInput.select(job, "tags", "ship.city", "grid", "id");
        StaffaInput.filter(job, Filter.greaterOrEqual("ship.day", 2_000));
        StaffaOutput.schema(job, Schema.parse("id BIGINT, \"ship.city\" STRING, " + LISTS));
    }

    private static void assertCopied(String output) throws Exception {
        assertThat(Cluster.collect(Cluster.job(output)))
                .isEqualTo(IntStream.range(2_000, 3_000)
                        .filter(i -> i % 7 != 0)
                        .mapToObj(i -> row((long) i, city(i), grid(i), tags(i)))
                        .toList());
    }

    private static Job copy(String output) throws Exception {
        Job job = Cluster.job(INPUT);
        job.setMapperClass(Mapper.class);
        job.setOutputFormatClass(StaffaOutputFormat.class);
        FileOutputFormat.setOutputPath(job, new Path(output));
        return job;
    }

    @Test
    void copiesUnderMapreduce() throws Exception {
        for (var format : List.of(StaffaInputFormat.class, StaffaBatchInputFormat.class)) {
            String output = "/nested/mapreduce/" + format.getSimpleName();
            Job job = copy(output);
            job.setInputFormatClass(format);
            configure(job.getConfiguration());
            assertThat(job.waitForCompletion(false)).isTrue();
            assertThat(job.getCounters()
                            .findCounter(StaffaCounter.BLOCKLETS_SKIPPED)
                            .getValue())
                    .isEqualTo(2);
            assertCopied(output);
        }
    }

    @Test
    void copiesUnderMapred() throws Exception {
        for (var format : List.of(
                io.staffa.hadoop.mapred.StaffaInputFormat.class,
                io.staffa.hadoop.mapred.StaffaBatchInputFormat.class)) {
            String output = "/nested/mapred/" + format.getSimpleName();
            JobConf job = new JobConf(Cluster.configuration());
            job.setInputFormat(format);
            FileInputFormat.setInputPaths(job, INPUT);
            job.setMapperClass(MapredTest.Unwrap.class);
            job.setNumReduceTasks(0);
            job.setOutputFormat(io.staffa.hadoop.mapred.StaffaOutputFormat.class);
            org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(job, new Path(output));
            configure(job);
            JobClient.runJob(job);
            assertCopied(output);
        }
    }

    @Test
    void sortsAndIndexesOnStructFields() throws Exception {
        Dataset input = Cluster.read(INPUT);
        Job job = copy("/nested/sorted");
        StaffaOutput.schema(job.getConfiguration(), input.schema());
        StaffaOutput.sortBy(job.getConfiguration(), "ship.day DESC");
        StaffaOutput.indexes(job.getConfiguration(), "inverted:ship.city");
        assertThat(job.waitForCompletion(false)).isTrue();
        assertThat(input.sortBy("ship.day DESC")
                        .firstDifference(Cluster.read("/nested/sorted/part-m-00000-0000.staffa")))
                .isEmpty();
    }
}
