package io.staffa.tools;

import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;

/** Writes the files that commands are tested on. */
final class SampleFiles {
    private SampleFiles() {}

    static Object[] row(Object... values) {
        return values;
    }

    static Path write(Path file, String schema, Object[]... rows) {
        return write(file, schema, WriterOptions.defaults(), List.of(rows));
    }

    static Path write(Path file, String schema, WriterOptions options, List<Object[]> rows) {
        try (StaffaWriter writer = StaffaWriter.create(file, Schema.parse(schema), options)) {
            rows.forEach(writer::writeRow);
            writer.commit();
        }
        return file;
    }
}
