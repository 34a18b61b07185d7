package io.staffa.writer.internal;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.internal.RowCutter;
import io.staffa.format.internal.Workers;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.FooterCodec;
import io.staffa.format.internal.file.StoredColumns;
import io.staffa.format.internal.key.BoundaryKeys;
import io.staffa.format.internal.key.KeyBytes;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.storage.OutputFile;
import io.staffa.writer.internal.chunk.ChunkWriter;
import io.staffa.writer.internal.chunk.EncodingTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.RunnableFuture;
import java.util.function.LongConsumer;

/**
 * Writes rows in the order given. A full blocklet's columns are encoded by the workers while the next one fills,
 * and a column's chunks are encoded in order, so the bytes do not depend on the threads.
 */
final class FileWriter implements RowSink {
    /** Past this, the heap has no room to fill one blocklet while another is encoded. */
    private static final long MOST_OVERLAPPED_BYTES = Runtime.getRuntime().maxMemory() / 16;

    private final FileOutput out;
    private final FilePlan plan;
    private final StoredColumns stored;
    private final Workers workers;
    private final FileIndexes indexes;
    private final LongConsumer progress;
    private final SpareBlocklets spares;
    private final RowCutter cutter;
    private final List<ChunkWriter> columns = new ArrayList<>();
    private final List<EncodingTask> tasks = new ArrayList<>();
    private final List<Footer.Blocklet> blocklets = new ArrayList<>();
    private final List<byte[]> blockletKeys = new ArrayList<>();
    private final List<RunnableFuture<?>> encoding = new ArrayList<>();
    private Batch filling;
    private Batch inFlight;
    private long rowsWritten;

    FileWriter(
            OutputFile file,
            FilePlan plan,
            Workers workers,
            FileIndexes indexes,
            LongConsumer progress,
            SpareBlocklets spares) {
        this.spares = spares;
        this.out = new FileOutput(file);
        this.plan = plan;
        this.workers = workers;
        this.indexes = indexes;
        this.progress = progress;
        this.cutter = new RowCutter(plan.blockletRows(), FilePlan.BLOCKLET_BYTES, plan.zoneBytes());
        this.filling = spares.take(plan.schema());
        this.inFlight = spares.take(plan.schema());
        Map<Integer, List<Integer>> byLeader = new TreeMap<>();
        this.stored = new StoredColumns(plan.schema());
        for (int column = 0; column < stored.size(); column++) {
            boolean leadsKey = plan.sortKey().size() > 0 && plan.sortKey().columns()[0] == column;
            boolean filterable = stored.list(column) == StoredColumns.NO_LIST
                    && !stored.field(column).type().kind().isNested();
            columns.add(new ChunkWriter(
                    stored.storedType(column),
                    filterable ? plan.indexes().perChunk().get(column) : List.of(),
                    filterable && plan.indexes().unasked() && !leadsKey,
                    plan.groups()[column] >= 0));
            byLeader.computeIfAbsent(
                            plan.groups()[column] < 0 ? column : plan.groups()[column], leader -> new ArrayList<>())
                    .add(column);
        }
        byLeader.forEach((leader, members) -> tasks.add(
                new EncodingTask(members, members.stream().map(columns::get).toList(), plan.groups()[leader] >= 0)));
    }

    @Override
    public void add(Batch rows) {
        cutter.fill(rows, () -> filling, this::startBlocklet);
    }

    /** Returns whether any row has gone on to be encoded. */
    boolean hasBlocklets() {
        return !blocklets.isEmpty() || !encoding.isEmpty();
    }

    /** Returns the rows that have not. */
    Batch buffered() {
        return filling;
    }

    /** Finishes the file without its file-wide indexes, to be read back only. */
    OutputFile finishAsRun() {
        indexes.close();
        return finish();
    }

    @Override
    public OutputFile finish() {
        if (plan.shortLived() && !hasBlocklets()) {
            columns.forEach(ChunkWriter::hurry);
        }
        if (filling.rowCount() > 0) {
            startBlocklet();
        }
        endBlocklet();
        spares.giveBack(filling);
        spares.giveBack(inFlight);
        filling = new Batch(plan.schema());
        inFlight = filling;
        tasks.clear();
        List<Footer.IndexEntry> fileIndexes = indexes.writeTo(out);
        List<Footer.Column> entries = new ArrayList<>();
        for (ChunkWriter column : columns) {
            ByteWriter metadata = new ByteWriter();
            column.metadata().writeTo(metadata);
            Statistics whole =
                    new Statistics(column.metadata().statistics().mins().type());
            whole.addUnion(column.metadata().statistics());
            ByteWriter statistics = new ByteWriter();
            whole.writeTo(statistics);
            entries.add(new Footer.Column(out.appendBlock(metadata), statistics.reader()));
        }
        columns.clear();
        Footer footer = new Footer(
                plan.schema(),
                blocklets,
                entries,
                plan.sortKey(),
                BoundaryKeys.of(blockletKeys),
                fileIndexes,
                plan.metadata(),
                plan.tableMember(),
                out.fingerprint());
        return out.finish(FooterCodec.write(footer, out.position()));
    }

    private void startBlocklet() {
        endBlocklet();
        Batch rows = filling;
        filling = inFlight;
        inFlight = rows;
        List<ColumnVector> vectors = stored.vectorsOf(rows, column -> plan.groups()[column] >= 0);
        for (Runnable job : EncodingTask.jobsFor(tasks, rows, vectors, plan.groups())) {
            encoding.add(workers.submit(Executors.callable(job)));
        }
        if (!workers.isParallel() || rows.sizeInBytes() > MOST_OVERLAPPED_BYTES) {
            endBlocklet();
            inFlight = new Batch(plan.schema());
            filling = rows;
        }
    }

    private void endBlocklet() {
        if (encoding.isEmpty()) {
            return;
        }
        Workers.awaitAll(encoding);
        encoding.clear();
        long start = out.position();
        columns.forEach(column -> column.writeTo(out));
        int keyBytes = plan.sortKey().size() == 0 ? 0 : writeZoneKeys(inFlight);
        blocklets.add(new Footer.Blocklet(rowsWritten, inFlight.rowCount(), start, out.position() - start, keyBytes));
        indexes.add(inFlight, rowsWritten);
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
        return out.appendBlock(block).length();
    }

    @Override
    public void close() {
        encoding.forEach(task -> task.cancel(false));
        try (out) {
            indexes.close();
        }
    }
}
