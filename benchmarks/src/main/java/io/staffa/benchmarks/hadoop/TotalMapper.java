package io.staffa.benchmarks.hadoop;

import io.staffa.benchmarks.data.Column;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Adds up what a job reads, and reports it in the job's counters. */
abstract class TotalMapper<V> extends Mapper<Object, V, NullWritable, NullWritable> {
    static final String KIND = "staffa.benchmark.job";

    enum Totals {
        ROWS,
        TOTAL,
        TASKS
    }

    static JobKind kind(Configuration job) {
        return JobKind.valueOf(job.get(KIND));
    }

    abstract long total(V value, Column[] columns);

    int rows(V value) {
        return 1;
    }

    @Override
    public void run(Context context) throws IOException, InterruptedException {
        Column[] columns = kind(context.getConfiguration()).columns().toArray(Column[]::new);
        long rows = 0;
        long total = 0;
        while (context.nextKeyValue()) {
            V value = context.getCurrentValue();
            rows += rows(value);
            total += total(value, columns);
        }
        context.getCounter(Totals.ROWS).increment(rows);
        context.getCounter(Totals.TOTAL).increment(total);
        context.getCounter(Totals.TASKS).increment(1);
    }
}
