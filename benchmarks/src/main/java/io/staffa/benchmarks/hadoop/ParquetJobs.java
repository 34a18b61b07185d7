package io.staffa.benchmarks.hadoop;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.hadoop.JobKind.Range;
import java.util.Optional;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.filter2.predicate.Operators.LongColumn;
import org.apache.parquet.hadoop.ParquetInputFormat;

/** Jobs through Parquet's InputFormat, which by default uses statistics, dictionaries, page indexes and Bloom filters. */
final class ParquetJobs {
    private ParquetJobs() {}

    static void read(Job job, Optional<Range> filter) {
        job.setInputFormatClass(ParquetInputFormat.class);
        job.setMapperClass(NumbersMapper.class);
        ParquetInputFormat.setReadSupportClass(job, ParquetNumbers.class);
        filter.ifPresent(range -> ParquetInputFormat.setFilterPredicate(job.getConfiguration(), predicate(range)));
    }

    /** As {@link #read}, but row groups are ruled out while the job is planned. */
    static void prune(Job job, Optional<Range> filter) {
        read(job, filter);
        ParquetInputFormat.setTaskSideMetaData(job, false);
    }

    private static FilterPredicate predicate(Range range) {
        LongColumn column = FilterApi.longColumn(range.column().columnName());
        return range.low() == range.high()
                ? FilterApi.eq(column, range.low())
                : FilterApi.and(FilterApi.gtEq(column, range.low()), FilterApi.ltEq(column, range.high()));
    }

    static final class NumbersMapper extends TotalMapper<long[]> {
        @Override
        long total(long[] row, Column[] columns) {
            long total = 0;
            for (int i = 0; i < columns.length; i++) {
                total += columns[i].checksum(row[i]);
            }
            return total;
        }
    }
}
