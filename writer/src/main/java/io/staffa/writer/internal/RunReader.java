package io.staffa.writer.internal;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.storage.OutputFile;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads an unpublished file back, zone by zone. */
final class RunReader implements AutoCloseable {
    private final StaffaFile file;
    private final Workspace workspace;
    private final int[] columns;
    private final Schema schema;
    private int blocklet;
    private int zone;

    RunReader(OutputFile run) {
        this(run, null);
    }

    private RunReader(OutputFile run, int @Nullable [] selected) {
        // Nothing is read twice, so nothing is worth caching.
        file = StaffaFile.open(run.readBack(), 1 << 20);
        workspace = new Workspace(file);
        columns = selected == null ? RadixSort.identity(file.schema().size()) : selected;
        schema = selected == null ? file.schema() : file.schema().select(selected);
    }

    /** Returns the next rows, valid until the next call, or null at the end. */
    @Nullable
    Batch next() {
        if (blocklet == file.blockletCount()) {
            return null;
        }
        workspace.moveTo(blocklet);
        workspace.selectZone(zone, Integer.MAX_VALUE);
        if (++zone == file.blocklet(blocklet).zones()) {
            blocklet++;
            zone = 0;
        }
        return workspace.read(schema, columns);
    }

    static void copy(OutputFile run, Consumer<Batch> target) {
        copy(run, null, target);
    }

    /** Hands over some columns, or with null all of them. */
    static void copy(OutputFile run, int @Nullable [] columns, Consumer<Batch> target) {
        try (RunReader reader = new RunReader(run, columns)) {
            for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
                target.accept(rows);
            }
        }
    }

    @Override
    public void close() {
        workspace.close();
        file.close();
    }
}
