package io.staffa.benchmarks.contender.staffa;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.reader.Scan;
import io.staffa.reader.StaffaReader;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** Rows kept in one plain file, or in a table of more. */
public record Layout(int files) {
    public static final Layout FILE = new Layout(1);
    public static final Layout TABLE = new Layout(16);

    /** What a file's reader and a table have in common. */
    public record Opened(Supplier<Scan> scans, LongFunction<Batch> lookups, Runnable closing) implements AutoCloseable {
        @Override
        public void close() {
            closing.run();
        }
    }

    public String name() {
        return files == 1 ? "file" : "table";
    }

    public StaffaWriter create(Path path, Schema schema, WriterOptions options) {
        return files == 1
                ? StaffaWriter.create(path, schema, options)
                : TableEditor.at(path)
                        .create(schema, TableOptions.defaults().layout(options).files(files));
    }

    public Opened open(Path path) {
        if (files == 1) {
            StaffaReader reader = StaffaReader.open(path);
            return new Opened(reader::scan, reader::lookup, reader::close);
        }
        Table table = Table.open(path);
        return new Opened(table::scan, table::lookup, table::close);
    }
}
