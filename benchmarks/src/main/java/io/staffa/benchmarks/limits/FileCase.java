package io.staffa.benchmarks.limits;

import io.staffa.reader.StaffaReader;
import java.io.IOException;
import java.nio.file.Path;

/** A case of one file. */
interface FileCase extends LimitCase {
    void check(StaffaReader reader, Path file) throws IOException;

    @Override
    default void check(Path file) throws IOException {
        try (StaffaReader reader = StaffaReader.open(file)) {
            check(reader, file);
        }
    }
}
