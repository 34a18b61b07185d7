package io.staffa.tools.internal.importing.parquet;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.tools.internal.importing.conversion.CommonSchema;
import io.staffa.tools.internal.importing.source.DeclaredColumns;
import io.staffa.tools.internal.importing.source.RowSource;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Parquet files, whose columns are matched by name. One compressed row group is in memory at a time. */
public final class ParquetSource implements RowSource {
    private final List<ParquetFile> files;
    private final Schema schema;

    /** Reads the footers. */
    public ParquetSource(List<Path> paths, DeclaredColumns declared) {
        files = paths.stream().map(path -> new ParquetFile(path, declared)).toList();
        schema = CommonSchema.of(files.stream().map(file -> file.columns).toList(), declared);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long rowCount() {
        return files.stream().mapToLong(file -> file.rowCount).sum();
    }

    @Override
    public List<Long> rowCounts() {
        return files.stream().map(file -> file.rowCount).toList();
    }

    @Override
    public List<String> notes() {
        return files.stream()
                .flatMap(file -> file.geo.curved.stream())
                .distinct()
                .map(column -> "\"" + column
                        + "\" is geography. Its coordinates are kept, but queries take its edges as straight lines")
                .toList();
    }

    @Override
    public void read(Consumer<Batch> sink) {
        Batch batch = new Batch(schema);
        files.forEach(file -> file.read(batch, sink));
    }
}
