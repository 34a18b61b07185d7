package io.staffa.writer.internal;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.internal.Futures;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.FooterCodec;
import io.staffa.format.internal.key.BoundaryKeys;
import io.staffa.format.internal.key.KeyBytes;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.storage.OutputFile;
import io.staffa.writer.internal.chunk.ChunkWriter;
import io.staffa.writer.internal.chunk.References;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * Writes rows in the order given. A full blocklet's columns are encoded by the workers while the next one fills,
 * and a column's chunks are encoded in order, so the bytes do not depend on the threads.
 */
final class FileWriter implements RowSink {
    private final FileOutput out;
    private final FilePlan plan;
    private final Workers workers;
    private final LongConsumer progress;
    private final RowCutter cutter;
    private final List<ChunkWriter> columns = new ArrayList<>();
    private final List<Footer.Blocklet> blocklets = new ArrayList<>();
    private final List<byte[]> blockletKeys = new ArrayList<>();
    private final List<Future<?>> encoding = new ArrayList<>();
    private Batch filling;
    private Batch inFlight;
    private long rowsWritten;

    FileWriter(OutputFile file, FilePlan plan, Workers workers, LongConsumer progress) {
        this.out = new FileOutput(file);
        this.plan = plan;
        this.workers = workers;
        this.progress = progress;
        this.cutter = new RowCutter(plan.blockletRows(), plan.blockletBytes());
        this.filling = new Batch(plan.schema());
        this.inFlight = new Batch(plan.schema());
        for (int column = 0; column < plan.schema().size(); column++) {
            boolean leadsKey = plan.sortKey().size() > 0 && plan.sortKey().columns()[0] == column;
            columns.add(new ChunkWriter(
                    plan.schema().field(column).type(), plan.indexes().get(column), !leadsKey));
        }
    }

    @Override
    public void add(Batch rows) {
        for (int from = 0; from < rows.rowCount(); ) {
            int count = cutter.take(rows, from);
            filling.appendRange(rows, from, count);
            from += count;
            if (cutter.isFull()) {
                startBlocklet();
            }
        }
    }

    /** Returns whether any row has gone on to be encoded. */
    boolean hasBlocklets() {
        return !blocklets.isEmpty() || !encoding.isEmpty();
    }

    /** Returns the rows that have not. */
    Batch buffered() {
        return filling;
    }

    @Override
    public OutputFile finish() {
        if (filling.rowCount() > 0) {
            startBlocklet();
        }
        endBlocklet();
        filling = new Batch(plan.schema());
        inFlight = filling;
        List<Footer.Column> entries = new ArrayList<>();
        for (ChunkWriter column : columns) {
            ByteWriter metadata = new ByteWriter();
            column.metadata().writeTo(metadata);
            Statistics whole =
                    new Statistics(column.metadata().statistics().mins().type());
            whole.addUnion(column.metadata().statistics());
            ByteWriter statistics = new ByteWriter();
            whole.writeTo(statistics);
            entries.add(new Footer.Column(out.writeBlock(metadata), statistics.reader()));
        }
        columns.clear();
        Footer footer = new Footer(
                plan.schema(), blocklets, entries, plan.sortKey(), BoundaryKeys.of(blockletKeys), plan.metadata());
        return out.finish(FooterCodec.write(footer, out.position()));
    }

    private void startBlocklet() {
        endBlocklet();
        Batch rows = filling;
        filling = inFlight;
        inFlight = rows;
        cutter.reset();
        int[] references = References.choose(rows);
        // The widest columns start first, so that no thread is left with one at the end.
        Iterable<Integer> order = IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.comparingLong(column -> -rows.column(column).sizeInBytes()))
                .toList();
        for (int column : order) {
            ChunkWriter writer = columns.get(column);
            encoding.add(workers.submit(Executors.callable(() -> writer.encode(rows, column, references[column]))));
        }
        if (!workers.isParallel()) {
            endBlocklet();
            inFlight = filling;
            filling = rows;
        }
    }

    private void endBlocklet() {
        if (encoding.isEmpty()) {
            return;
        }
        encoding.forEach(Futures::await);
        encoding.clear();
        long start = out.position();
        columns.forEach(column -> column.writeTo(out));
        int keyBytes = plan.sortKey().size() == 0 ? 0 : writeZoneKeys(inFlight);
        blocklets.add(new Footer.Blocklet(rowsWritten, inFlight.rowCount(), start, out.position() - start, keyBytes));
        rowsWritten += inFlight.rowCount();
        inFlight.clear();
        progress.accept(rowsWritten);
    }

    private int writeZoneKeys(Batch rows) {
        List<byte[]> keys = new ArrayList<>();
        for (int row = 0; row < rows.rowCount(); row += ZONE_ROWS) {
            keys.add(KeyBytes.of(rows, row, plan.sortKey()));
        }
        keys.add(KeyBytes.of(rows, rows.rowCount() - 1, plan.sortKey()));
        blockletKeys.add(keys.get(0));
        blockletKeys.add(keys.get(keys.size() - 1));
        ByteWriter block = new ByteWriter();
        BoundaryKeys.of(keys).writeTo(block);
        return out.writeBlock(block).length();
    }

    @Override
    public void close() {
        encoding.forEach(task -> task.cancel(false));
        out.close();
    }
}
