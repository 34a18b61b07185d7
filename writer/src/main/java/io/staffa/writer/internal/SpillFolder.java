package io.staffa.writer.internal;

import io.staffa.format.Schema;
import io.staffa.format.internal.local.Leftovers;
import io.staffa.format.internal.local.LocalStorage;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A folder that only its user can read, made when the first temporary file is. */
final class SpillFolder implements AutoCloseable {
    private final Path parent;
    private final Workers workers;
    private @Nullable Path folder;

    SpillFolder(Path parent, Workers workers) {
        this.parent = parent;
        this.workers = workers;
    }

    /** Starts a temporary Staffa file, which is never published and goes when it is closed. */
    FileWriter newFile(Schema schema) {
        try {
            if (folder == null) {
                folder = Files.createTempDirectory(parent, "staffa-spill-");
                Leftovers.add(folder);
            }
        } catch (IOException e) {
            throw LocalStorage.failure("spill to", parent, e);
        }
        OutputFile file = Storage.local().create(folder.resolve("run").toString(), Storage.IfExists.FAIL);
        FilePlan plan = FilePlan.forSpill(schema);
        return new FileWriter(file, plan, workers, new FileIndexes(plan, this, 0), rows -> {});
    }

    @Override
    public void close() {
        if (folder != null) {
            Storage.local().delete(folder.toString());
            Leftovers.forget(folder);
        }
    }
}
