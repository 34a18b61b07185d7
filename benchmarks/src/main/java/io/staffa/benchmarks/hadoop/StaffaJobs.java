package io.staffa.benchmarks.hadoop;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.hadoop.JobKind.Range;
import io.staffa.benchmarks.workload.Queries;
import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.hadoop.StaffaBatchInputFormat;
import io.staffa.hadoop.StaffaInput;
import io.staffa.hadoop.StaffaInputFormat;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;

/** Jobs through Staffa's InputFormats, with their default splits. */
final class StaffaJobs {
    private StaffaJobs() {}

    static void readRows(Job job, Optional<Range> filter) {
        job.setInputFormatClass(StaffaInputFormat.class);
        job.setMapperClass(RowMapper.class);
        narrow(job.getConfiguration(), filter);
    }

    static void readBatches(Job job, Optional<Range> filter) {
        job.setInputFormatClass(StaffaBatchInputFormat.class);
        job.setMapperClass(BatchMapper.class);
        narrow(job.getConfiguration(), filter);
    }

    private static void narrow(Configuration job, Optional<Range> filter) {
        StaffaInput.select(job, Column.names(TotalMapper.kind(job).columns()).toArray(String[]::new));
        filter.ifPresent(range -> StaffaInput.filter(
                job,
                range.low() == range.high()
                        ? Filter.equal(range.column().columnName(), range.low())
                        : Filter.between(range.column().columnName(), range.low(), range.high())));
    }

    static final class RowMapper extends TotalMapper<Row> {
        @Override
        long total(Row row, Column[] columns) {
            long total = 0;
            for (int i = 0; i < columns.length; i++) {
                total += columns[i].checksum(
                        columns[i].isString() ? row.bytesAt(i).remaining() : row.longAt(i));
            }
            return total;
        }
    }

    static final class BatchMapper extends TotalMapper<Batch> {
        @Override
        int rows(Batch batch) {
            return batch.rowCount();
        }

        @Override
        long total(Batch batch, Column[] columns) {
            long total = 0;
            for (int i = 0; i < columns.length; i++) {
                total += columns[i].checksum(
                        columns[i].isString()
                                ? batch.bytes(i).totalLength(0, batch.rowCount())
                                : Queries.sum(batch.longs(i).values(), batch.rowCount()));
            }
            return total;
        }
    }
}
