package io.staffa.benchmarks.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Folders of generated data, which a later run may reuse. */
public record KeptData(Path root, boolean reuse, Consumer<String> progress) {
    /** Fills an empty folder. */
    public interface Maker {
        void make(Path folder) throws Exception;
    }

    /** Returns a folder. It is made aside and moved, so that an interrupted run leaves none to reuse. */
    public Path folder(String name, Maker maker) throws Exception {
        Path folder = root.resolve(name);
        if (!reuse || !Files.exists(folder)) {
            progress.accept("Making " + name);
            try (ScratchFolder scratch = ScratchFolder.in(Files.createDirectories(root))) {
                Path fresh = Files.createDirectory(scratch.path().resolve("fresh"));
                maker.make(fresh);
                ScratchFolder.delete(folder);
                Files.move(fresh, folder);
            }
        }
        return folder;
    }
}
