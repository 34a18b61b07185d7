package io.staffa.tools.internal.importing;

import io.staffa.format.StaffaException;
import io.staffa.tools.internal.Progress;
import io.staffa.tools.internal.importing.arrow.ArrowSource;
import io.staffa.tools.internal.importing.csv.CsvOptions;
import io.staffa.tools.internal.importing.csv.CsvSource;
import io.staffa.tools.internal.importing.json.JsonSource;
import io.staffa.tools.internal.importing.orc.OrcSource;
import io.staffa.tools.internal.importing.parquet.ParquetSource;
import io.staffa.tools.internal.importing.source.CoordinateSystems;
import io.staffa.tools.internal.importing.source.DeclaredColumns;
import io.staffa.tools.internal.importing.source.RowSource;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Opens input files as a source, and writes a source to its destination. */
final class Importer {
    private long rowsRead;
    private @Nullable Progress writing;

    private Importer() {}

    static RowSource open(List<Path> inputs, DeclaredColumns declared, CsvOptions csv) {
        Path first = inputs.get(0);
        InputFormat format = InputFormat.of(first);
        for (Path input : inputs) {
            InputFormat other = InputFormat.of(input);
            if (other != format) {
                throw new StaffaException(first + " is " + format.title + " but " + input + " is " + other.title
                        + ". Files imported together must have one format");
            }
        }
        // Typed input keeps its own types, which may widen a table's.
        DeclaredColumns given = new DeclaredColumns(declared.schema());
        return switch (format) {
            case CSV -> new CsvSource(inputs, declared, csv);
            case JSON -> new JsonSource(inputs, declared, csv);
            case PARQUET -> new ParquetSource(inputs, given);
            case ORC -> new OrcSource(inputs, given);
            case ARROW -> new ArrowSource(inputs, given);
            default ->
                throw new StaffaException(first + " is " + format.title
                        + ", which cannot be imported. Save it as CSV, JSON, Parquet, ORC or Arrow");
        };
    }

    static void write(RowSource source, Destination output) {
        new Importer().run(source, output);
    }

    private static WriterOptions withSystems(WriterOptions options, RowSource source) {
        WriterOptions result = options;
        for (Map.Entry<String, String> system : new TreeMap<>(source.systems()).entrySet()) {
            result = result.metadata(CoordinateSystems.DEFINITION_KEY + system.getKey(), system.getValue());
        }
        return result;
    }

    private void run(RowSource source, Destination output) {
        try (StaffaWriter writer =
                output.start(source.schema(), options -> withSystems(options, source), this::written)) {
            try (Progress reading = Progress.start("Reading rows", source.rowCount())) {
                source.read(batch -> {
                    writer.write(batch);
                    rowsRead += batch.rowCount();
                    reading.update(rowsRead);
                });
            }
            // Sorted rows reach the file only now.
            try (Progress progress = Progress.start("Writing rows", source.rowCount())) {
                writing = progress;
                writer.commit();
            }
        }
    }

    private void written(long rows) {
        if (writing != null) {
            writing.update(rows);
        }
    }
}
