package io.staffa.benchmarks.tables;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.benchmarks.contender.parquet.ParquetFolder;
import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.run.ChildJvm;
import io.staffa.benchmarks.run.KeptData;
import io.staffa.benchmarks.run.ScratchFolder;
import io.staffa.benchmarks.run.Settings;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.WriterOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Writes lineitem as many files in each format, times lookups in them, and then manifests of ever more files. */
public final class TableBenchmark {
    private TableBenchmark() {}

    /** Returns the figures of lookups by reader, and those of manifests by their number of files. */
    public static Results run(Settings settings, int files, Consumer<String> progress) throws Exception {
        Path root = new KeptData(settings.folder().path(), settings.reuse(), progress)
                .folder(
                        "tables-" + files,
                        fresh -> write(new LineItems(settings.folder().scale()), fresh, files, progress));
        Results results = new Results(TableReport.keys());
        try (ScratchFolder scratch = settings.folder().scratch()) {
            Path output = scratch.path().resolve("figures");
            for (FolderReader reader : FolderReader.values()) {
                progress.accept("Reading with " + reader.label());
                List<String> arguments = List.of(
                        reader.name(), root.toString(), Double.toString(settings.roundSeconds()), output.toString());
                ChildJvm.run(reader.label(), List.of(), LookupProcess.class, arguments);
                Map<String, Double> figures = new ObjectMapper().readValue(output.toFile(), new TypeReference<>() {});
                figures.forEach((key, figure) -> results.add(key, reader.label(), figure));
                if (reader.isTable()) {
                    try (Table table = Table.open(reader.folder(root))) {
                        results.add("files", reader.label(), table.fileCount());
                    }
                } else {
                    results.add("files", reader.label(), files);
                }
            }
        }
        ChildJvm.touchYoungGeneration();
        for (GeneratedTable table : generated(root, files)) {
            progress.accept("Measuring a manifest of " + table.files() + " files");
            new Growth(table, settings.roundSeconds())
                    .measure()
                    .forEach((key, figure) -> results.add(key, Integer.toString(table.files()), figure));
        }
        return results;
    }

    private static void write(LineItems data, Path root, int files, Consumer<String> progress) throws Exception {
        for (Lookup lookup : Lookup.values()) {
            lookup.writeProbes(data, root);
        }
        TableOptions range = TableOptions.defaults()
                .layout(WriterOptions.defaults()
                        .sortBy("l_orderkey, l_linenumber")
                        .index("bloom:l_partkey"))
                .files(files);
        progress.accept("Writing the range table");
        StaffaContender.write(
                data, schema -> TableEditor.at(FolderReader.RANGE.folder(root)).create(schema, range));
        progress.accept("Generating manifests");
        generated(root, files).forEach(table -> table.writeLike(FolderReader.RANGE.folder(root)));
        progress.accept("Writing the hash table");
        StaffaContender.write(
                data,
                schema -> TableEditor.at(FolderReader.HASH.folder(root))
                        .create(schema, range.partitionBy("hash(l_orderkey)")));
        progress.accept("Writing the Parquet folder");
        ParquetFolder.write(data, Files.createDirectory(FolderReader.PARQUET.folder(root)), files);
    }

    private static List<GeneratedTable> generated(Path root, int files) {
        return IntStream.of(files / 10, files, files * 10, files * 100)
                .mapToObj(count -> new GeneratedTable(root.resolve("generated-" + count), count))
                .toList();
    }
}
