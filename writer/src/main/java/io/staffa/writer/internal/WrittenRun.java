package io.staffa.writer.internal;

import io.staffa.format.Batch;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.spill.Run;
import io.staffa.format.storage.OutputFile;
import org.jspecify.annotations.Nullable;

/** An unpublished file, whose rows turned out to be only the start of a sort. */
record WrittenRun(OutputFile output) implements Run {
    @Override
    public Batches read() {
        // Nothing is read twice, so little is worth caching.
        StaffaFile file = StaffaFile.open(output.readBack(), new Cache(1 << 20));
        Workspace workspace = new Workspace(file);
        int[] columns = RadixSort.identity(file.schema().size());
        return new Batches() {
            private int blocklet;
            private int zone;

            @Override
            public @Nullable Batch next() {
                if (blocklet == file.blockletCount()) {
                    return null;
                }
                workspace.moveTo(blocklet);
                workspace.selectZone(zone, Integer.MAX_VALUE);
                if (++zone == file.blocklet(blocklet).zones()) {
                    blocklet++;
                    zone = 0;
                }
                return workspace.read(file.schema(), columns);
            }

            @Override
            public void close() {
                workspace.close();
                file.close();
            }
        };
    }

    @Override
    public void close() {
        output.close();
    }
}
