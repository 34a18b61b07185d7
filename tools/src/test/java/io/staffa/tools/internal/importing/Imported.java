package io.staffa.tools.internal.importing;

import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.tools.internal.importing.csv.CsvOptions;
import io.staffa.tools.internal.importing.source.DeclaredColumns;
import io.staffa.tools.internal.importing.source.RowSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a source makes of some files, before any writer sees it. */
record Imported(Schema schema, List<List<Object>> rows, List<String> notes) {
    static final class Options {
        @Option(names = "--schema")
        String schema;

        @Mixin
        CsvOptions csv = new CsvOptions();
    }

    static Imported of(Path file, String... arguments) {
        return of(List.of(file), arguments);
    }

    static Imported of(List<Path> files, String... arguments) {
        Options options = CommandLine.populateCommand(new Options(), arguments);
        DeclaredColumns declared = new DeclaredColumns(options.schema == null ? null : Schema.parse(options.schema));
        RowSource source = Importer.open(files, declared, options.csv);
        List<List<Object>> rows = new ArrayList<>();
        source.read(batch -> {
            for (Row row : batch) {
                rows.add(row.values());
            }
        });
        return new Imported(source.schema(), rows, source.notes());
    }

    List<Object> column(int position) {
        return rows.stream().map(row -> row.get(position)).toList();
    }

    /** Returns the first column as text such as {@code BIGINT: 1|2}. */
    String firstColumn() {
        return schema.field(0).type() + ": "
                + column(0).stream().map(String::valueOf).collect(Collectors.joining("|"));
    }
}
