package io.staffa.format.internal.spill;

import io.staffa.format.Schema;
import io.staffa.format.internal.local.Leftovers;
import io.staffa.format.internal.local.LocalStorage;
import io.staffa.format.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A folder that only its user can read, made when the first temporary file is. Thread-safe. */
public final class SpillFolder implements AutoCloseable {
    private static final long LEAST_BLOCK_BYTES = 256 << 10;
    private static final long BLOCK_BYTES_PER_COLUMN = 1 << 10;

    private final Path parent;
    private @Nullable Path folder;

    public SpillFolder(Path parent) {
        this.parent = parent;
    }

    /** Starts a file whose blocks take about so many bytes at most, unless one row does. */
    public synchronized SpillFile newFile(Schema schema, long mostBlockBytes) {
        return new SpillFile(
                Storage.local().create(path().resolve("run").toString(), Storage.IfExists.FAIL),
                schema,
                Math.min(mostBlockBytes, Math.max(LEAST_BLOCK_BYTES, BLOCK_BYTES_PER_COLUMN * schema.positionCount())));
    }

    /** Returns the folder, which it makes if need be. */
    public synchronized Path path() {
        try {
            if (folder == null) {
                folder = Files.createTempDirectory(parent, "staffa-spill-");
                Leftovers.add(folder);
            }
            return folder;
        } catch (IOException e) {
            throw LocalStorage.failure("spill to", parent, e);
        }
    }

    /** Removes the folder, whose files must be closed. */
    @Override
    public synchronized void close() {
        if (folder != null) {
            Storage.local().delete(folder.toString());
            Leftovers.forget(folder);
        }
    }
}
