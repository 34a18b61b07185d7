package io.staffa.table.internal.change;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.Schemas;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.partition.Partitioner;
import io.staffa.table.internal.partition.Partitioning;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Spreads a sorted file's rows over partitions, and writes each as one file, or as several if it is too large. */
public record FileCutter(Drafts drafts, NewFiles files, WriterOptions resources) {
    /** In place of a partition's number, for rows that no partitioner has spread. */
    public static final int UNSPREAD = -1;

    private static final String PARTITION = "\0partition";
    private static final int SAMPLES_PER_PARTITION = 200;
    private static final int LEAST_SAMPLES = 20_000;
    private static final int MOST_SAMPLES = 2_000_000;
    private static final int TRIAL_SAMPLES = 100;
    private static final long SEED = 1;

    /** Returns how many keys a partitioner should be fitted to. */
    public static int samplesFor(int parts) {
        return Math.min(MOST_SAMPLES, Math.max(LEAST_SAMPLES, SAMPLES_PER_PARTITION * parts));
    }

    /** Takes a finished file of one partition as it is, or in pieces if it has grown past {@code mostBytes}. */
    public void adopt(String name, int partition, double mostBytes) {
        try (StaffaReader whole = drafts.open(name)) {
            long mostRows = (long) Math.min(
                    Integer.MAX_VALUE,
                    Math.ceil((double) whole.rowCount()
                            * mostBytes
                            / (double) whole.ioStats().bytesTotal()));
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

    void cut(StaffaReader sorted, int parts, long mostRows) {
        Partitioning partitioning = files.layout().partitioning();
        if (partitioning == null) {
            write(
                    sorted,
                    LongStream.range(0, parts)
                            .map(part -> (sorted.rowCount() + parts - 1 - part) / parts)
                            .toArray(),
                    mostRows);
            return;
        }
        Partitioner partitioner =
                partitioning.fit(sorted.schema(), parts, () -> sample(sorted, partitioning.names(), parts));
        long[] counts = new long[partitioner.count()];
        if (count(sorted, partitioning.names(), partitioner, counts)) {
            write(sorted, counts, mostRows);
            return;
        }
        String name = regroup(sorted, partitioning.names(), partitioner);
        try (StaffaReader regrouped = drafts.open(name)) {
            write(regrouped, counts, mostRows);
        }
        drafts.discard(name);
    }

    /** Takes a row from each of equal stretches, and fewer if they are wide. */
    private Batch sample(StaffaReader rows, List<String> columns, int parts) {
        Batch trial = draw(rows, columns, TRIAL_SAMPLES);
        long affordable = resources.memoryBudget() / 4 * trial.rowCount() / trial.sizeInBytes();

        return draw(rows, columns, Math.max(parts, Math.min(samplesFor(parts), affordable)));
    }

    private static Batch draw(StaffaReader rows, List<String> columns, long most) {
        long count = Math.min(most, rows.rowCount());
        double stretch = (double) rows.rowCount() / (double) count;
        Random random = new Random(SEED);
        return rows.fetch(
                columns,
                LongStream.range(0, count)
                        .map(i -> Math.min(rows.rowCount() - 1, (long) (((double) i + random.nextDouble()) * stretch)))
                        .toArray());
    }

    /** Counts each partition's rows, and returns whether they already follow each other. */
    private static boolean count(StaffaReader rows, List<String> columns, Partitioner partitioner, long[] counts) {
        boolean ordered = true;
        int last = 0;
        try (Result result = rows.scan().select(columns).execute()) {
            for (Batch keys = result.nextBatch(); keys != null; keys = result.nextBatch()) {
                for (int row = 0; row < keys.rowCount(); row++) {
                    int partition = partitioner.partitionOf(keys, row);
                    counts[partition]++;
                    ordered &= partition >= last;
                    last = partition;
                }
            }
        }
        return ordered;
    }

    /** Writes the rows in order of partition. The sort is stable, so each partition's stay in key order. */
    private String regroup(StaffaReader rows, List<String> columns, Partitioner partitioner) {
        Schema schema = Schema.of(
                Stream.concat(rows.schema().fields().stream(), Stream.of(Field.required(PARTITION, DataType.INT)))
                        .toList());

        String name = drafts.newName(Drafts.DATA_ENDING);
        WriterOptions options = WriterOptions.defaults().sortBy(List.of(SortColumn.ascending(PARTITION)));
        try (StaffaWriter out = drafts.create(name, schema, Layout.withResources(options, resources))) {
            rows.scan().forEachBatch(batch -> {
                Batch keys = Schemas.view(batch, columns);
                LongVector partitions = new LongVector(DataType.INT);
                IntStream.range(0, keys.rowCount())
                        .forEach(row -> partitions.appendLong(partitioner.partitionOf(keys, row)));
                out.write(new Batch(
                        schema,
                        Stream.concat(
                                        IntStream.range(0, batch.schema().size())
                                                .mapToObj(batch::column),
                                        Stream.of(partitions))
                                .toList()));
            });
            out.commit();
        }
        return name;
    }

    private void write(StaffaReader source, long[] counts, long mostRows) {
        Layout layout = files.layout();
        WriterOptions options = layout.fileOptions(resources);
        try (Result rows = source.scan().select(layout.schema().names()).execute()) {
            Batch batch = new Batch(layout.schema());
            Batch slice = new Batch(layout.schema());
            int next = 0;
            for (int partition = 0; partition < counts.length; partition++) {
                long pieces = (counts[partition] + mostRows - 1) / mostRows;
                for (long piece = 0; piece < pieces; piece++) {
                    String name = drafts.newName(Drafts.DATA_ENDING);
                    try (StaffaWriter out = drafts.create(name, layout.schema(), options)) {
                        for (long left = (counts[partition] + pieces - 1 - piece) / pieces;
                                left > 0;
                                left -= slice.rowCount()) {
                            if (next == batch.rowCount()) {
                                batch = requireNonNull(rows.nextBatch());
                                next = 0;
                            }
                            slice.clear();
                            slice.appendRange(batch, next, (int) Math.min(left, batch.rowCount() - next));
                            out.write(slice);
                            next += slice.rowCount();
                        }
                        out.commit();
                    }
                    files.add(name, layout.isHashed() ? partition : 0);
                }
            }
        }
    }
}
