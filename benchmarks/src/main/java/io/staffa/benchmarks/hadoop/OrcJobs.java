package io.staffa.benchmarks.hadoop;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.hadoop.JobKind.Range;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgumentFactory;
import org.apache.hadoop.hive.serde2.io.DateWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.orc.OrcConf;
import org.apache.orc.mapred.OrcStruct;
import org.apache.orc.mapreduce.OrcInputFormat;

/** Jobs through ORC's InputFormat. The search argument rules out stripes and row groups, and then filters rows. */
final class OrcJobs {
    private OrcJobs() {}

    static void read(Job job, Optional<Range> filter) {
        job.setInputFormatClass(OrcInputFormat.class);
        job.setMapperClass(StructMapper.class);
        Configuration settings = job.getConfiguration();
        OrcConf.INCLUDE_COLUMNS.setString(
                settings,
                TotalMapper.kind(settings).columns().stream()
                        .map(column -> Integer.toString(column.position()))
                        .collect(Collectors.joining(",")));
        filter.ifPresent(range -> {
            OrcInputFormat.setSearchArgument(
                    settings, searchArgument(range), Column.names(Column.ALL).toArray(String[]::new));
            OrcConf.ALLOW_SARG_TO_FILTER.setBoolean(settings, true);
            OrcConf.READER_USE_SELECTED.setBoolean(settings, true);
        });
    }

    private static SearchArgument searchArgument(Range range) {
        String column = range.column().columnName();
        SearchArgument.Builder all = SearchArgumentFactory.newBuilder().startAnd();
        return (range.low() == range.high()
                        ? all.equals(column, PredicateLeaf.Type.LONG, range.low())
                        : all.between(column, PredicateLeaf.Type.LONG, range.low(), range.high()))
                .end()
                .build();
    }

    static final class StructMapper extends TotalMapper<OrcStruct> {
        @Override
        long total(OrcStruct row, Column[] columns) {
            long total = 0;
            for (Column column : columns) {
                Object value = row.getFieldValue(column.position());
                total += column.checksum(
                        switch (column.type()) {
                            case INT64 -> ((LongWritable) value).get();
                            case INT32 -> ((IntWritable) value).get();
                            case DECIMAL -> ((HiveDecimalWritable) value).serialize64(2);
                            case DATE -> ((DateWritable) value).getDays();
                            case STRING -> ((Text) value).getLength();
                        });
            }
            return total;
        }
    }
}
