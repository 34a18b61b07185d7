package io.staffa.table.internal.change;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.log.Transaction;
import io.staffa.table.internal.partition.Partitioner;
import io.staffa.table.internal.partition.Partitioning;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Spreads a sorted file's rows over partitions, and writes each as one file, or as several if it is too large. */
record FileCutter(Transaction transaction, NewFiles files, WriterOptions resources) {
    private static final String PARTITION = "\0partition";
    private static final int SAMPLES_PER_PARTITION = 200;
    private static final int LEAST_SAMPLES = 20_000;
    private static final int MOST_SAMPLES = 2_000_000;
    private static final int TRIAL_SAMPLES = 100;
    private static final long SEED = 1;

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
        try (StaffaReader regrouped = transaction.open(name)) {
            write(regrouped, counts, mostRows);
        }
        transaction.discard(name);
    }

    /** Takes a row from each of equal stretches, and fewer if they are wide. */
    private Batch sample(StaffaReader rows, List<String> columns, int parts) {
        Batch trial = draw(rows, columns, TRIAL_SAMPLES);
        long affordable = resources.memoryBudget() / 4 * trial.rowCount() / trial.sizeInBytes();
        long wanted = Math.min(MOST_SAMPLES, Math.max(LEAST_SAMPLES, (long) SAMPLES_PER_PARTITION * parts));
        return draw(rows, columns, Math.max(parts, Math.min(wanted, affordable)));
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
        int[] positions = columns.stream().mapToInt(rows.schema()::positionOf).toArray();
        Schema keyColumns = rows.schema().select(positions);
        String name = transaction.newName(Staging.ENDING);
        WriterOptions options = WriterOptions.defaults().sortBy(List.of(SortColumn.ascending(PARTITION)));
        try (StaffaWriter out = transaction.create(name, schema, Staging.withResources(options, resources))) {
            rows.scan().forEachBatch(batch -> {
                Batch keys = new Batch(
                        keyColumns,
                        Arrays.stream(positions).mapToObj(batch::column).toList());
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
        WriterOptions options = Staging.withResources(layout.toOptions().layout(), resources);
        try (Result rows = source.scan().select(layout.schema().names()).execute()) {
            Batch batch = new Batch(layout.schema());
            Batch slice = new Batch(layout.schema());
            int next = 0;
            for (int partition = 0; partition < counts.length; partition++) {
                long pieces = (counts[partition] + mostRows - 1) / mostRows;
                for (long piece = 0; piece < pieces; piece++) {
                    String name = transaction.newName(Staging.ENDING);
                    try (StaffaWriter out = transaction.create(name, layout.schema(), options)) {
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
