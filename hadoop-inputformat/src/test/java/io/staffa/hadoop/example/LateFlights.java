package io.staffa.hadoop.example;

import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.hadoop.StaffaInput;
import io.staffa.hadoop.StaffaInputFormat;
import io.staffa.hadoop.StaffaOutput;
import io.staffa.hadoop.StaffaOutputFormat;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Counts, for each airport, the flights that left more than an hour late. */
public final class LateFlights extends Configured implements Tool {
    public static final class Origins extends Mapper<NullWritable, Row, Text, NullWritable> {
        @Override
        protected void map(NullWritable key, Row row, Mapper<NullWritable, Row, Text, NullWritable>.Context context)
                throws IOException, InterruptedException {
            context.write(new Text(row.value("origin", String.class)), key);
        }
    }

    public static final class Counts extends Reducer<Text, NullWritable, NullWritable, List<Object>> {
        @Override
        protected void reduce(
                Text origin,
                Iterable<NullWritable> flights,
                Reducer<Text, NullWritable, NullWritable, List<Object>>.Context context)
                throws IOException, InterruptedException {
            long count = 0;
            for (NullWritable unused : flights) {
                count++;
            }
            context.write(NullWritable.get(), List.of(origin.toString(), count));
        }
    }

    @Override
    public int run(String[] arguments) throws Exception {
        Job job = Job.getInstance(getConf(), "late flights");
        job.setJarByClass(LateFlights.class);
        Configuration settings = job.getConfiguration();

        job.setInputFormatClass(StaffaInputFormat.class);
        FileInputFormat.addInputPath(job, new Path(arguments[0]));
        StaffaInput.select(settings, "origin");
        StaffaInput.filter(settings, Filter.and(Filter.greater("delay", 60), Filter.isNotNull("origin")));

        job.setMapperClass(Origins.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(NullWritable.class);
        job.setReducerClass(Counts.class);

        job.setOutputFormatClass(StaffaOutputFormat.class);
        FileOutputFormat.setOutputPath(job, new Path(arguments[1]));
        StaffaOutput.schema(settings, Schema.parse("origin STRING, flights BIGINT"));
        StaffaOutput.sortBy(settings, "flights DESC");
        return job.waitForCompletion(true) ? 0 : 1;
    }

    public static void main(String[] arguments) throws Exception {
        System.exit(ToolRunner.run(new LateFlights(), arguments));
    }
}
