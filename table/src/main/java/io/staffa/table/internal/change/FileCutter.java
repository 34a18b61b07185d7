package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.partition.Partitioner;
import io.staffa.table.internal.partition.Partitioning;
import io.staffa.writer.WriterOptions;
import java.util.List;

/** Spreads a sorted file's rows over partitions, and writes each as one file, or as several if it is too large. */
public record FileCutter(Drafts drafts, NewFiles files, WriterOptions resources) {
    /** In place of a partition's number, for rows that no partitioner has spread. */
    public static final int UNSPREAD = -1;

    private static final int SAMPLES_PER_PARTITION = 200;
    private static final int LEAST_SAMPLES = 20_000;
    private static final int MOST_SAMPLES = 2_000_000;

    /** Returns how many keys a partitioner should be fitted to. */
    public static int samplesFor(int parts) {
        return Math.min(MOST_SAMPLES, Math.max(LEAST_SAMPLES, SAMPLES_PER_PARTITION * parts));
    }

    /** Takes a finished file of one partition as it is, or in pieces if it has grown past {@code mostBytes}. */
    public void adopt(String name, int partition, double mostBytes) {
        adopt(name, partition, mostBytes, 0);
    }

    /** Does the same, but lets a file have {@code allowedRows} whatever their size. */
    void adopt(String name, int partition, double mostBytes, double allowedRows) {
        try (StaffaReader whole = drafts.open(name)) {
            long mostRows = mostRows(whole, mostBytes, allowedRows);
            int bucket = files.layout().isHashed() ? partition : 0;
            if (bucket == UNSPREAD) {
                cut(whole, files.layout().buckets(), mostRows);
            } else if (whole.rowCount() <= mostRows) {
                files.add(name, bucket);
                return;
            } else {
                long[] counts = new long[bucket + 1];
                counts[bucket] = whole.rowCount();
                write(whole, counts, mostRows);
            }
        }
        drafts.discard(name);
    }

    /** Returns how many of a file's rows one piece may have. */
    static long mostRows(StaffaReader whole, double mostBytes, double allowedRows) {
        double fitting =
                (double) whole.rowCount() * mostBytes / (double) whole.ioStats().bytesTotal();
        return (long) Math.min(Integer.MAX_VALUE, Math.ceil(Math.max(fitting, allowedRows)));
    }

    void cut(StaffaReader sorted, int parts, long mostRows) {
        Partitioning partitioning = files.layout().partitioning();
        if (partitioning == null) {
            write(sorted, Shares.even(sorted.rowCount(), parts), mostRows);
            return;
        }
        Partitioner partitioner =
                partitioning.fit(sorted.schema(), parts, () -> sample(sorted, partitioning.names(), parts));
        long[] counts = new long[partitioner.count()];
        if (count(sorted, partitioning.names(), partitioner, counts)) {
            write(sorted, counts, mostRows);
            return;
        }
        WriterOptions half = FileSeries.halved(resources);
        try (FileSeries series = series();
                Regrouping rows = new Regrouping(
                        sorted.schema(), partitioning.names(), partitioner, List.of(), half, series.workers())) {
            sorted.scan().forEachBatch(rows::add);
            rows.writeTo(series, mostRows);
            series.finish();
        }
    }

    private Batch sample(StaffaReader rows, List<String> columns, int parts) {
        KeySample sample = new KeySample(rows.schema().select(columns), parts, resources.memoryBudget());
        rows.scan().select(columns).forEachBatch(sample::add);
        return sample.rows();
    }

    /** Counts each partition's rows, but gives up and returns false if they do not follow each other. */
    private static boolean count(StaffaReader rows, List<String> columns, Partitioner partitioner, long[] counts) {
        int last = 0;
        try (Result result = rows.scan().select(columns).execute()) {
            for (Batch keys = result.nextBatch(); keys != null; keys = result.nextBatch()) {
                for (int row = 0; row < keys.rowCount(); row++) {
                    int partition = partitioner.partitionOf(keys, row);
                    counts[partition]++;
                    if (partition < last) {
                        return false;
                    }
                    last = partition;
                }
            }
        }
        return true;
    }

    private void write(StaffaReader source, long[] counts, long mostRows) {
        try (FileSeries series = series()) {
            source.scan().forEachBatch(new Shares(series, counts, mostRows));
            series.finish();
        }
    }

    private FileSeries series() {
        Layout layout = files.layout();
        return new FileSeries(
                drafts, layout, resources, (name, partition) -> files.add(name, layout.isHashed() ? partition : 0));
    }
}
