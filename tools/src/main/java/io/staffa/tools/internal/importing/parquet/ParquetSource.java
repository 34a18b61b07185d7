package io.staffa.tools.internal.importing.parquet;

import io.staffa.format.Batch;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.source.ColumnNames;
import io.staffa.tools.internal.importing.source.DeclaredColumns;
import io.staffa.tools.internal.importing.source.RowSource;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Parquet files with the same columns. One compressed row group is in memory at a time. */
public final class ParquetSource implements RowSource {
    private final List<ParquetFile> files;
    private final Schema schema;

    /** Reads the footers. */
    public ParquetSource(List<Path> paths, DeclaredColumns declared) {
        files = paths.stream().map(path -> new ParquetFile(path, declared)).toList();
        ParquetFile first = files.get(0);
        files.forEach(file -> ColumnNames.requireSame(first.path, first.schema, file.path, file.schema));
        declared.requireIn(first.schema);
        schema = Schema.of(
                first.schema.fields().stream().map(field -> merge(field, files)).toList());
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
    public List<String> notes() {
        return List.of();
    }

    @Override
    public void read(Consumer<Batch> sink) {
        Batch batch = new Batch(schema);
        files.forEach(file -> file.read(batch, sink));
    }

    private static Field merge(Field first, List<ParquetFile> files) {
        boolean nullable = false;
        for (ParquetFile file : files) {
            Field field = file.schema.field(first.name());
            if (!field.type().equals(first.type())) {
                throw new StaffaException("Column \"" + first.name() + "\" is " + first.type() + " in "
                        + files.get(0).path + " but " + field.type() + " in " + file.path
                        + ". Give one type for both with --schema");
            }
            nullable |= field.nullable();
        }
        return new Field(first.name(), first.type(), nullable);
    }
}
