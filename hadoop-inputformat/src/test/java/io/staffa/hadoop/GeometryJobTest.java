package io.staffa.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;

class GeometryJobTest {
    @Test
    void copiesTheShapesInABoxAndPlansNoSplitForTheRest() throws Exception {
        Dataset data = Dataset.generate(
                "id BIGINT, shape GEOMETRY(\"EPSG:3857\")",
                3_000,
                i -> Dataset.row(
                        (long) i,
                        i % 7 == 0
                                ? null
                                : i % 2 == 0 ? Geometries.point(i, i) : Geometries.box(i, i, i + 0.5, i + 0.5)));
        Cluster.write("/shapes/in", data, WriterOptions.defaults().blockletRows(1_000));
        for (var format : List.of(StaffaInputFormat.class, StaffaBatchInputFormat.class)) {
            String output = "/shapes/" + format.getSimpleName();
            Job job = Cluster.job("/shapes/in");
            job.setInputFormatClass(format);
            job.setMapperClass(Mapper.class);
            job.setOutputFormatClass(StaffaOutputFormat.class);
            FileOutputFormat.setOutputPath(job, new Path(output));
            FileInputFormat.setMaxInputSplitSize(job, 1);
            StaffaOutput.schema(job.getConfiguration(), data.schema());
            assertThat(new StaffaInputFormat().getSplits(job)).hasSize(3);
            StaffaInput.filter(job.getConfiguration(), Filter.inBox("shape", 1_101.5, 0, 1_200, 5_000));
            assertThat(new StaffaInputFormat().getSplits(job)).hasSize(1);
            assertThat(job.waitForCompletion(false)).isTrue();
            assertThat(Cluster.collect(Cluster.job(output)))
                    .isEqualTo(data.rows().subList(1_101, 1_201).stream()
                            .filter(row -> row.get(1) != null)
                            .toList());
        }
    }
}
