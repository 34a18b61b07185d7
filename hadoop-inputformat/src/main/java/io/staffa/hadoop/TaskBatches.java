package io.staffa.hadoop;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.hadoop.internal.input.InputSettings;
import io.staffa.hadoop.internal.input.StaffaSplit;
import io.staffa.reader.Result;
import io.staffa.reader.Split;
import io.staffa.reader.SplitReader;
import io.staffa.reader.StaffaReader;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/** Reads a task's splits in turn, with one file open at a time. */
final class TaskBatches implements Cursor<Batch>, AutoCloseable {
    private record Open(Split split, SplitReader reader, Result result) {}

    private final Storage storage;
    private final List<Split> splits;
    private final Schema schema;
    private final List<String> columns;
    private final Filter filter;
    private final ObjLongConsumer<StaffaCounter> counters;
    private @Nullable Open open;
    private int finished;
    private float progress;

    /** Takes a planned split, or any range of a file's bytes. */
    TaskBatches(InputSplit given, Configuration job, ObjLongConsumer<StaffaCounter> counters) {
        this.storage = new HadoopStorage(job);
        StaffaSplit task = given instanceof FileSplit range ? splitsIn(storage, range) : (StaffaSplit) given;
        this.splits = task.splits();
        this.schema = task.schema();
        this.columns = InputSettings.columns(job, schema);
        this.filter = InputSettings.filter(job);
        this.counters = counters;
        counters.accept(StaffaCounter.BLOCKLETS_SKIPPED, task.droppedBlocklets());
        counters.accept(StaffaCounter.BYTES_SKIPPED, task.droppedBytes());
    }

    private static StaffaSplit splitsIn(Storage storage, FileSplit range) {
        try (StaffaReader file = StaffaReader.open(storage, range.getPath().toString())) {
            long end = range.getStart() + Math.min(range.getLength(), Long.MAX_VALUE - range.getStart());
            return new StaffaSplit(
                    file.schema(), file.scan(range.getStart(), end).splits(), List.of());
        }
    }

    @Override
    public @Nullable Batch next() {
        while (finished < splits.size()) {
            if (open == null) {
                open = open(splits.get(finished));
            }
            Batch batch = open.result().nextBatch();
            if (batch != null) {
                float part = (float) open.result().stats().blockletsRead()
                        / open.split().blocklets().size();
                progress = (finished + Math.min(1, part)) / splits.size();
                return batch;
            }
            closeSplit();
            finished++;
        }
        return null;
    }

    private Open open(Split split) {
        SplitReader reader = SplitReader.open(storage, schema);
        try {
            return new Open(
                    split,
                    reader,
                    reader.scan(List.of(split)).select(columns).filter(filter).execute());
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    /** Hadoop asks after every record, so this is worked out once per batch. */
    float progress() {
        return finished == splits.size() ? 1 : progress;
    }

    private void closeSplit() {
        Open ending = open;
        open = null;
        if (ending == null) {
            return;
        }
        try (SplitReader reader = ending.reader();
                Result result = ending.result()) {
            long blocklets = result.stats().blockletsRead();
            long bytes = reader.bytesRead();
            counters.accept(StaffaCounter.BLOCKLETS_READ, blocklets);
            counters.accept(
                    StaffaCounter.BLOCKLETS_SKIPPED, ending.split().blocklets().size() - blocklets);
            counters.accept(StaffaCounter.BYTES_READ, bytes);
            counters.accept(
                    StaffaCounter.BYTES_SKIPPED, Math.max(0, ending.split().bytes() - bytes));
        }
    }

    @Override
    public void close() {
        finished = splits.size();
        closeSplit();
    }
}
