package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.Workers;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spill.ExternalSorter;
import io.staffa.format.internal.spill.SpillFolder;
import io.staffa.table.internal.partition.Partitioner;
import io.staffa.writer.WriterOptions;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts rows by their partition, and then by a key. The sort is stable, so rows that are in order need no key. */
final class Regrouping implements AutoCloseable {
    private static final Field PARTITION = Field.required("\0partition", DataType.INT);

    private final Schema schema;
    private final Schema numbered;
    private final List<String> columns;
    private final Partitioner partitioner;
    private final long[] counts;
    private final LongVector partitions = new LongVector(DataType.INT);
    private final SpillFolder spills;
    private final ExternalSorter sorter;

    Regrouping(
            Schema schema,
            List<String> columns,
            Partitioner partitioner,
            List<SortColumn> key,
            WriterOptions resources,
            Workers workers) {
        this.schema = schema;
        this.numbered = Schema.of(
                Stream.concat(schema.fields().stream(), Stream.of(PARTITION)).toList());
        this.columns = columns;
        this.partitioner = partitioner;
        this.counts = new long[partitioner.count()];
        this.spills = new SpillFolder(resources.spillFolder());
        List<SortColumn> order = Stream.concat(Stream.of(SortColumn.ascending(PARTITION.name())), key.stream())
                .toList();
        this.sorter =
                new ExternalSorter(numbered, RowOrder.bind(order, numbered), spills, resources.memoryBudget(), workers);
    }

    void add(Batch rows) {
        Batch keys = Schemas.view(rows, columns);
        partitions.clear();
        for (int row = 0; row < keys.rowCount(); row++) {
            int partition = partitioner.partitionOf(keys, row);
            partitions.appendLong(partition);
            counts[partition]++;
        }
        sorter.add(new Batch(
                numbered, Stream.concat(ownColumns(rows), Stream.of(partitions)).toList()));
    }

    /** Ends the adding, and writes each partition as files of at most so many rows. */
    void writeTo(FileSeries files, long mostRows) {
        Shares shares = new Shares(files, counts, mostRows);
        sorter.finish()
                .drainTo(
                        rows -> shares.accept(new Batch(schema, ownColumns(rows).toList())));
        sorter.close();
    }

    private Stream<ColumnVector> ownColumns(Batch rows) {
        return IntStream.range(0, schema.size()).mapToObj(rows::column);
    }

    @Override
    public void close() {
        try (spills) {
            sorter.close();
        }
    }
}
