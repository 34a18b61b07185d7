package io.staffa.hadoop.internal.input;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.hadoop.HadoopStorage;
import io.staffa.hadoop.StaffaCounter;
import io.staffa.reader.Result;
import io.staffa.reader.internal.FileReader;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/** Reads a split's pieces in turn, with one file open at a time. */
final class SplitReader implements Cursor<Batch>, AutoCloseable {
    private record Open(Piece piece, FileReader reader, Result result) {}

    private final Storage storage;
    private final StaffaSplit split;
    private final Schema schema;
    private final List<String> columns;
    private final Filter filter;
    private final ObjLongConsumer<StaffaCounter> counters;
    private @Nullable Open open;
    private int finished;
    private float progress;

    /** Takes a planned split, or any range of a file's bytes. */
    SplitReader(Object anySplit, Configuration job, ObjLongConsumer<StaffaCounter> counters) {
        this.storage = new HadoopStorage(job);
        this.split = anySplit instanceof FileSplit range ? plan(storage, range) : (StaffaSplit) anySplit;
        this.schema = split.schema();
        this.columns = InputSettings.columns(job, schema);
        this.filter = InputSettings.filter(job);
        this.counters = counters;
        counters.accept(StaffaCounter.BLOCKLETS_SKIPPED, split.droppedBlocklets());
        counters.accept(StaffaCounter.BYTES_SKIPPED, split.droppedBytes());
    }

    private static StaffaSplit plan(Storage storage, FileSplit range) {
        String location = range.getPath().toString();
        try (FileReader reader = FileReader.open(storage, location)) {
            reader.requireStandalone();
            List<BlockletSpan> owned = reader.blocklets(Filter.all()).stream()
                    .filter(span ->
                            span.offset() >= range.getStart() && span.offset() - range.getStart() < range.getLength())
                    .toList();
            StoredFile file = new StoredFile(location, reader.ioStats().bytesTotal(), Map.of());
            List<Piece> pieces = owned.isEmpty() ? List.of() : List.of(Piece.of(file, reader.fingerprint(), owned));
            return new StaffaSplit(reader.schema(), pieces, List.of());
        }
    }

    @Override
    public @Nullable Batch next() {
        while (finished < split.pieces().size()) {
            if (open == null) {
                open = open(split.pieces().get(finished));
            }
            Batch batch = open.result().nextBatch();
            if (batch != null) {
                float part = (float) open.result().stats().blockletsRead()
                        / open.piece().blocklets();
                progress = (finished + Math.min(1, part)) / split.pieces().size();
                return batch;
            }
            closePiece();
            finished++;
        }
        return null;
    }

    private Open open(Piece piece) {
        String location = piece.range().file().location();
        FileReader reader = FileReader.open(storage, location);
        try {
            return new Open(piece, reader, FileResult.of(reader, piece.range(), schema, columns, filter));
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    /** Hadoop asks after every record, so this is worked out once per batch. */
    float progress() {
        return finished == split.pieces().size() ? 1 : progress;
    }

    private void closePiece() {
        Open ending = open;
        open = null;
        if (ending == null) {
            return;
        }
        try (FileReader reader = ending.reader();
                Result result = ending.result()) {
            long blocklets = result.stats().blockletsRead();
            long bytes = reader.ioStats().bytesRead();
            counters.accept(StaffaCounter.BLOCKLETS_READ, blocklets);
            counters.accept(StaffaCounter.BLOCKLETS_SKIPPED, ending.piece().blocklets() - blocklets);
            counters.accept(StaffaCounter.BYTES_READ, bytes);
            counters.accept(
                    StaffaCounter.BYTES_SKIPPED, Math.max(0, ending.piece().bytes() - bytes));
        }
    }

    @Override
    public void close() {
        finished = split.pieces().size();
        closePiece();
    }
}
